#pragma once

#include <memory>

#include "client/link/address.hpp"
#include "client/link/link.hpp"

namespace warren::client {

/// Waits until it is connected. Throws `LinkError`.
[[nodiscard]] std::unique_ptr<Link> openTcpLink(const Address& address);

}  // namespace warren::client
