#pragma once

#include <functional>
#include <string>

#include "common/interface.hpp"
#include "server/net/admission.hpp"
#include "server/net/asio.hpp"

namespace warren::net {

/// "ADDRESS:PORT", with an IPv6 address in brackets.
[[nodiscard]] std::string describe(const Tcp::endpoint& endpoint);

/// An IPv4 address as itself, though it came through an IPv6 socket.
[[nodiscard]] asio::ip::address unmapped(const asio::ip::address& address);

/// What limits count as one address. One subscriber has a whole IPv6 /64.
[[nodiscard]] std::string subscriberOf(const asio::ip::address& address);

/// Accepts connections on one port.
class Listener : public Interface {
public:
    using Handler = std::function<void(Socket, const Tcp::endpoint& peer)>;

    /// The options that set the binding, for advice.
    struct OptionNames {
        std::string_view bind;
        std::string_view port;
    };

    /// Throws `std::invalid_argument` for a bad address, and `std::runtime_error`, with advice, if it cannot
    /// listen.
    Listener(const Executor& executor, const Binding& binding, OptionNames options, Handler handler);

    [[nodiscard]] Tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }
    [[nodiscard]] bool isOpen() const { return acceptor_.is_open(); }
    void close();

private:
    void accept();
    void pauseAfter(const ErrorCode& error);

    Acceptor acceptor_;
    Timer pause_;
    Handler handler_;
    Tcp::endpoint peer_;
    bool failing_ = false;
};

}  // namespace warren::net
