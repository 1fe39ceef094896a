#pragma once

#include <functional>
#include <string>

#include "server/net/asio.hpp"
#include "server/net/binding.hpp"

namespace warren::net {

/// Accepts connections on one port.
class Listener {
public:
    using Handler = std::function<void(Socket, const Tcp::endpoint& peer)>;

    /// `optionStem` is what the advice puts before "bind" and "port". Throws `std::invalid_argument` for
    /// a bad address, and `std::runtime_error`, with advice, if it cannot listen.
    Listener(const Executor& executor, const Binding& binding, std::string_view optionStem, Handler handler);
    Listener(const Listener&) = delete;
    Listener(Listener&&) = delete;
    Listener& operator=(const Listener&) = delete;
    Listener& operator=(Listener&&) = delete;
    ~Listener() = default;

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
