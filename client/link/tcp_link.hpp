#pragma once

#include <memory>

#include "client/link/link.hpp"
#include "common/address.hpp"

namespace warren::client {

/// Waits until it is connected. Throws `LinkError`.
[[nodiscard]] std::unique_ptr<Link> openTcpLink(const Address& address,
                                                std::chrono::seconds patience = kUsualPatience);

}  // namespace warren::client
