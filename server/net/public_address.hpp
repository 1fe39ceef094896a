#pragma once

#include <optional>
#include <string>

#include "common/address.hpp"
#include "server/net/asio.hpp"
#include "server/runtime/clock.hpp"

namespace warren::net {

/// Works out where a visitor's friends would connect.
class PublicAddress {
public:
    /// `stated` is the host's own answer, if any. `listening` is the game's port.
    PublicAddress(std::optional<Address> stated, Tcp::endpoint listening, const Alarms& clock)
        : stated_{std::move(stated)}, listening_{std::move(listening)}, clock_{&clock} {}

    /// `reached` is this end of the visitor's socket. `named` is what they called this machine, if known.
    [[nodiscard]] Address seenFrom(const asio::ip::address& reached, const std::string& named = "");

private:
    const std::string& outwardHost();

    std::optional<Address> stated_;
    Tcp::endpoint listening_;
    const Alarms* clock_;
    std::string outwardHost_;
    Time nextLookup_;
};

/// This end of the socket.
[[nodiscard]] asio::ip::address localAddressOf(const Socket& socket);

}  // namespace warren::net
