#include "server/net/tcp/listener.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/asio/ip/v6_only.hpp>
#include <span>

#include "common/text.hpp"

namespace warren::net {
namespace {

constexpr std::chrono::milliseconds kPauseAfterFailedAccept{100};

std::string adviceFor(const ErrorCode& error, Listener::OptionNames options) {
    if (error == asio::error::address_in_use) {
        return fmt::format("Stop the program that is using it, or choose another with {}.", options.port);
    }
    if (error == asio::error::access_denied) {
        return fmt::format("Choose a {} above 1023.", options.port);
    }
    if (error == boost::system::errc::address_not_available) {
        return fmt::format(
            "This machine does not have that address, or not yet. Give {} one of this machine's addresses, "
            "or :: for all of them.",
            options.bind);
    }
    return fmt::format("Give {} one of this machine's addresses, or 0.0.0.0 for all of them.", options.bind);
}

Tcp::endpoint endpointOf(const Binding& binding, std::string_view option) {
    ErrorCode error;
    const auto address =
        asio::ip::make_address(binding.address == "localhost" ? "127.0.0.1" : binding.address, error);
    if (error) {
        throw std::invalid_argument{
            fmt::format("{0} is not an IP address. Try {1} 127.0.0.1 for this machine only, or {1} "
                        ":: for everyone.",
                        quote(binding.address), option)};
    }
    return {address, binding.port};
}

}  // namespace

std::string describe(const Tcp::endpoint& endpoint) {
    const std::string address = endpoint.address().to_string();
    return fmt::format("{}:{}", endpoint.address().is_v6() ? '[' + address + ']' : address, endpoint.port());
}

asio::ip::address unmapped(const asio::ip::address& address) {
    if (address.is_v6() && address.to_v6().is_v4_mapped()) {
        return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
    }
    return address;
}

std::string subscriberOf(const asio::ip::address& address) {
    // Unmapped, so that a ban holds whichever way the server listens.
    if (const asio::ip::address plain = unmapped(address); plain.is_v4() || plain.is_loopback()) {
        return plain.to_string();
    }
    auto bytes = address.to_v6().to_bytes();
    std::ranges::fill(std::span{bytes}.last(bytes.size() / 2), 0);
    return asio::ip::address_v6{bytes}.to_string() + "/64";
}

Listener::Listener(const Executor& executor, const Binding& binding, OptionNames options, Handler handler)
    : acceptor_{executor}, pause_{executor}, handler_{std::move(handler)} {
    Tcp::endpoint wanted = endpointOf(binding, options.bind);
    try {
        ErrorCode error;
        acceptor_.open(wanted.protocol(), error);
        // "Everyone" on a machine without IPv6, as in many containers.
        if (error == asio::error::address_family_not_supported && wanted.address().is_unspecified()) {
            wanted = {Tcp::v4(), binding.port};
        }
        if (error) {
            acceptor_.open(wanted.protocol());
        }
        acceptor_.set_option(Acceptor::reuse_address{true});
        if (wanted.address().is_v6()) {
            acceptor_.set_option(asio::ip::v6_only{false});
        }
        acceptor_.bind(wanted);
        acceptor_.listen();
    } catch (const boost::system::system_error& failure) {
        throw std::runtime_error{fmt::format("cannot listen on {}: {}. {}", describe(wanted),
                                             failure.code().message(), adviceFor(failure.code(), options))};
    }
    accept();
}

void Listener::close() {
    acceptor_.close();
    pause_.cancel();
}

void Listener::accept() {
    acceptor_.async_accept(peer_, [this](ErrorCode error, Socket socket) {
        if (!isOpen()) {
            return;
        }
        if (error) {
            pauseAfter(error);
            return;
        }
        failing_ = false;
        handler_(std::move(socket), peer_);
        accept();
    });
}

// The usual cause is that descriptors have run out, and to retry at once would spin.
void Listener::pauseAfter(const ErrorCode& error) {
    if (!std::exchange(failing_, true)) {
        spdlog::warn("cannot accept connections for now: {}", error.message());
    }
    pause_.expires_after(kPauseAfterFailedAccept);
    pause_.async_wait([this](ErrorCode /*cancelled*/) { accept(); });
}

}  // namespace warren::net
