#include "client/link/tcp_link.hpp"

#include <fmt/core.h>
#include <netinet/tcp.h>

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "common/text.hpp"

namespace warren::client {
namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::size_t kReadSize = 16 << 10;

class TcpLink final : public Link {
public:
    TcpLink(Address address, std::chrono::seconds patience) : address_{std::move(address)} {
        connect(resolve(), patience);
        socket_.non_blocking(true);
        socket_.set_option(Tcp::no_delay{true});
        noticeSilentLoss();
    }

    void send(std::string_view bytes) override { unsent_ += bytes; }

    [[nodiscard]] bool isBehind() const override { return !unsent_.empty(); }

    std::string_view receive() override {
        ErrorCode error;
        if (isBehind()) {
            unsent_.erase(0, socket_.write_some(asio::buffer(unsent_), error));
            if (error && error != asio::error::would_block) {
                unsent_.clear();  // The server's last words may still be there to read.
            }
        }
        const std::size_t size = socket_.read_some(asio::buffer(received_), error);
        if (error && error != asio::error::would_block) {
            throw LinkLost{fmt::format(
                "lost the connection to {}: {}. Check that the server is still running.", serverName(),
                error == asio::error::eof ? "closed by the server" : error.message())};
        }
        return {received_.data(), size};
    }

    void prepare(Poller& poller) override {
        poller.watch(socket_.native_handle(), isBehind() ? POLLIN | POLLOUT : POLLIN);
    }

    [[nodiscard]] std::string serverName() const override { return describe(address_); }

private:
    Tcp::resolver::results_type resolve() {
        ErrorCode error;
        auto found = Tcp::resolver{io_}.resolve(address_.host, std::to_string(address_.port),
                                                Tcp::resolver::numeric_service, error);
        if (error) {
            throw LinkError{
                fmt::format("cannot find the host {}: {}. Check its spelling, or give its IP address.",
                            quote(address_.host), error.message())};
        }
        return found;
    }

    void connect(const Tcp::resolver::results_type& endpoints, std::chrono::seconds patience) {
        ErrorCode error = asio::error::timed_out;
        asio::async_connect(socket_, endpoints,
                            [&](ErrorCode result, const Tcp::endpoint&) { error = result; });
        io_.run_for(patience);
        if (error) {
            throw LinkError{
                fmt::format("cannot connect to {}: {}. {}", serverName(), error.message(),
                            error == asio::error::connection_refused
                                ? "Check the port, and that warren-server runs there (with --bind :: "
                                  "if it is another machine)."
                                : "Check the address, and that no firewall blocks the port.")};
        }
    }

    // A server whose network has gone sends nothing at all. With these the kernel gives up in half a minute.
    void noticeSilentLoss() {
        socket_.set_option(Tcp::socket::keep_alive{true});
        for (const auto& [option, value] : {std::pair{TCP_KEEPIDLE, 15},
                                            {TCP_KEEPINTVL, 5},
                                            {TCP_KEEPCNT, 3},
                                            {TCP_USER_TIMEOUT, 30'000}}) {
            setsockopt(socket_.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
        }
    }

    Address address_;
    asio::io_context io_{1};
    Tcp::socket socket_{io_};
    std::string unsent_;
    std::array<char, kReadSize> received_{};
};

}  // namespace

std::unique_ptr<Link> openTcpLink(const Address& address, std::chrono::seconds patience) {
    return std::make_unique<TcpLink>(address, patience);
}

}  // namespace warren::client
