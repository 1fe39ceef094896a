#pragma once

#include <string>

#include "server/net/statistics.hpp"
#include "server/session/hub.hpp"

namespace warren::net {

/// In Prometheus's text format. It holds nothing that a user wrote, and costs the same however many play.
[[nodiscard]] std::string metricsText(session::Hub& hub, const Statistics& statistics,
                                      std::size_t connections, bool savingFails);

}  // namespace warren::net
