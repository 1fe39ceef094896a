#include "server/net/server.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/signal_set.hpp>
#include <unordered_map>
#include <vector>

#include "common/text.hpp"
#include "server/net/connection.hpp"

namespace warren::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceOnStop = 1s;
constexpr int kMostLingeringRefusals = 16;
constexpr auto kPauseAfterFailedAccept = 100ms;

std::string describe(const Tcp::endpoint& endpoint) {
    const std::string address = endpoint.address().to_string();
    return fmt::format("{}:{}", endpoint.address().is_v6() ? '[' + address + ']' : address, endpoint.port());
}

// One subscriber has a whole IPv6 /64, so that counts as one address.
std::string originOf(const asio::ip::address& address) {
    if (address.is_v4() || address.to_v6().is_v4_mapped()) {
        return address.to_string();
    }
    auto bytes = address.to_v6().to_bytes();
    std::fill(bytes.begin() + (bytes.size() / 2), bytes.end(), 0);
    return asio::ip::address_v6{bytes}.to_string();
}

std::string_view adviceFor(const ErrorCode& error) {
    if (error == asio::error::address_in_use) {
        return "Stop the program that is using it, or choose another with --port.";
    }
    if (error == asio::error::access_denied) {
        return "Choose a --port above 1023.";
    }
    return "Give --bind one of this machine's addresses, or 0.0.0.0 for all of them.";
}

Tcp::endpoint endpointOf(const ServerOptions& options) {
    ErrorCode error;
    const auto address =
        asio::ip::make_address(options.address == "localhost" ? "127.0.0.1" : options.address, error);
    if (error) {
        throw std::invalid_argument{fmt::format(
            "{} is not an IP address. Try --bind 127.0.0.1 for this machine only, or --bind :: for everyone.",
            quote(options.address))};
    }
    return {address, options.port};
}

class Server {
public:
    Server(session::Hub& hub, Limits limits) : hub_{&hub}, admission_{limits} {}

    std::string listen(const Tcp::endpoint& endpoint) {
        try {
            acceptor_.open(endpoint.protocol());
            acceptor_.set_option(Acceptor::reuse_address{true});
            if (endpoint.address().is_v6()) {
                acceptor_.set_option(asio::ip::v6_only{false});
            }
            acceptor_.bind(endpoint);
            acceptor_.listen();
        } catch (const boost::system::system_error& failure) {
            throw std::runtime_error{fmt::format("cannot listen on {}: {}. {}", describe(endpoint),
                                                 failure.code().message(), adviceFor(failure.code()))};
        }
        return describe(acceptor_.local_endpoint());
    }

    void run() {
        signals_.async_wait([this](ErrorCode /*error*/, int /*signal*/) { stop(); });
        accept();
        io_.run();
    }

private:
    void accept() {
        acceptor_.async_accept(peer_, [this](ErrorCode error, Socket socket) {
            if (!acceptor_.is_open()) {
                return;
            }
            if (error) {
                pauseAccepting(error);
                return;
            }
            acceptFailing_ = false;
            admit(std::move(socket));
            accept();
        });
    }

    // The usual cause is that descriptors have run out, and to retry at once would spin.
    void pauseAccepting(const ErrorCode& error) {
        if (!std::exchange(acceptFailing_, true)) {
            spdlog::warn("cannot accept connections for now: {}", error.message());
        }
        timer_.expires_after(kPauseAfterFailedAccept);
        timer_.async_wait([this](ErrorCode /*cancelled*/) { accept(); });
    }

    void admit(Socket socket) {
        std::string origin = originOf(peer_.address());
        const std::optional<std::string> refusal = admission_.enter(origin);
        spdlog::debug("{}: {}", describe(peer_), refusal.value_or("connected"));
        if (refusal) {
            origin.clear();
        }
        const auto connection =
            std::make_shared<Connection>(std::move(socket), [this](Connection& closed) { forget(closed); });
        origins_.emplace(connection.get(), std::move(origin));
        if (refusal) {
            ++refusing_;
            connection->refuse(*refusal);
            // A flood of refused connections must not use up the descriptors of those who may come in.
            if (refusing_ > kMostLingeringRefusals) {
                connection->close();
            }
        } else {
            connection->serve(*hub_);
        }
    }

    void forget(Connection& connection) {
        const auto entry = origins_.extract(&connection);
        if (entry.mapped().empty()) {
            --refusing_;
        } else {
            admission_.leave(entry.mapped());
        }
        if (origins_.empty() && !acceptor_.is_open()) {
            timer_.cancel();
        }
    }

    void stop() {
        spdlog::info("stopping, with {} open", counted(std::ssize(origins_), "connection"));
        acceptor_.close();
        timer_.expires_after(origins_.empty() ? 0s : kGraceOnStop);
        timer_.async_wait([this](ErrorCode /*cancelled*/) {
            for (const auto& connection : connections()) {
                connection->close();
            }
        });
        for (const auto& connection : connections()) {
            connection->dismiss("The server is shutting down.");
        }
    }

    // A copy, since a connection that closes takes itself off the list.
    [[nodiscard]] std::vector<std::shared_ptr<Connection>> connections() const {
        std::vector<std::shared_ptr<Connection>> all;
        all.reserve(origins_.size());
        for (const auto& [connection, origin] : origins_) {
            all.push_back(connection->shared_from_this());
        }
        return all;
    }

    session::Hub* hub_;
    Admission admission_;
    /// Each open connection, and the address it is counted under; empty for one that was refused.
    std::unordered_map<Connection*, std::string> origins_;
    asio::io_context io_{1};
    asio::signal_set signals_{io_, SIGINT, SIGTERM};
    Acceptor acceptor_{io_.get_executor()};
    Tcp::endpoint peer_;
    Timer timer_{io_.get_executor()};
    int refusing_ = 0;
    bool acceptFailing_ = false;
};

}  // namespace

void serve(session::Hub& hub, const ServerOptions& options,
           const std::function<void(const std::string&)>& listening) {
    Server server{hub, options.limits};
    listening(server.listen(endpointOf(options)));
    server.run();
}

}  // namespace warren::net
