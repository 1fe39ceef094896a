#pragma once

#include <string>

#include "server/net/asio.hpp"

namespace warren::net {

/// "ADDRESS:PORT", with an IPv6 address in brackets.
[[nodiscard]] std::string describe(const Tcp::endpoint& endpoint);

/// What limits count as one address. One subscriber has a whole IPv6 /64.
[[nodiscard]] std::string subscriberOf(const asio::ip::address& address);

/// An IPv4 address at which other machines may reach this one; empty if it has none.
[[nodiscard]] std::string outwardAddress();

}  // namespace warren::net
