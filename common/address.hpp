#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/messages.hpp"

namespace warren {

struct Address {
    std::string host;
    std::uint16_t port = kDefaultPort;

    friend bool operator==(const Address&, const Address&) = default;
};

/// Takes HOST, HOST:PORT, an IPv6 address, or one in brackets with a port. Throws `std::invalid_argument`.
[[nodiscard]] Address parseAddress(std::string_view text);

[[nodiscard]] std::string describe(const Address& address);

}  // namespace warren
