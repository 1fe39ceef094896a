#pragma once

#include <string>

#include "server/app/app.hpp"
#include "server/net/statistics.hpp"

namespace warren::net {

/// In Prometheus's text format. It holds nothing that a user wrote, and costs the same however many play.
[[nodiscard]] std::string metricsText(const app::App& app, const Statistics& statistics,
                                      std::size_t connections, bool savingFails);

}  // namespace warren::net
