#pragma once

#include <memory>
#include <string_view>

#include "server/net/asio.hpp"
#include "server/net/transport.hpp"
#include "server/runtime/clock.hpp"

namespace warren::net {

/// Answers a checked upgrade request that had this `Sec-WebSocket-Key`. The result carries a stream of bytes
/// in binary messages, whose boundaries mean nothing. It must be closed.
[[nodiscard]] std::shared_ptr<Transport> openWebSocket(std::unique_ptr<Transport> tcp, std::string_view key,
                                                       const Executor& executor, Alarms& alarms);

}  // namespace warren::net
