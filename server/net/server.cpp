#include "server/net/server.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/signal_set.hpp>
#include <unordered_map>
#include <vector>

#include "common/text.hpp"
#include "server/net/addresses.hpp"
#include "server/net/connection.hpp"
#include "server/net/hub_driver.hpp"

namespace warren::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceOnStop = 1s;
constexpr int kMostLingeringRefusals = 16;
constexpr auto kPauseAfterFailedAccept = 100ms;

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
    Server(session::Hub& hub, worker::ThreadWorker& worker, const ServerOptions& options)
        : hub_{&hub},
          options_{&options},
          admission_{options.limits},
          committer_{io_.get_executor(), hub.archive()->store()},
          hubDriver_{io_.get_executor(), hub, worker, committer_} {}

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
        outwardHost_ = endpoint.address().is_unspecified() ? outwardAddress() : "";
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
        session::Origin origin = originOf(socket);
        const std::optional<std::string> refusal = admission_.enter(origin.address);
        spdlog::debug("{}: {}", describe(peer_), refusal.value_or("connected"));
        const auto connection = std::make_shared<Connection>(std::move(socket), committer_,
                                                             [this](Connection& closed) { forget(closed); });
        origins_.emplace(connection, refusal ? "" : origin.address);
        if (refusal) {
            ++refusing_;
            connection->refuse(*refusal);
            // A flood of refused connections must not use up the descriptors of those who may come in.
            if (refusing_ > kMostLingeringRefusals) {
                connection->close();
            }
        } else {
            connection->serve(*hub_, std::move(origin));
        }
    }

    [[nodiscard]] session::Origin originOf(const Socket& socket) const {
        ErrorCode ignored;
        const Tcp::endpoint local = socket.local_endpoint(ignored);
        asio::ip::address used = local.address();
        if (used.is_v6() && used.to_v6().is_v4_mapped()) {
            used = asio::ip::make_address_v4(asio::ip::v4_mapped, used.to_v6());
        }
        // A host who plays on the server's own machine has used an address that is no good to friends.
        const Address reached{used.is_loopback() && !outwardHost_.empty() ? outwardHost_ : used.to_string(),
                              local.port()};
        return {subscriberOf(peer_.address()), options_->publicAddress.value_or(reached)};
    }

    void forget(Connection& connection) {
        const auto entry = origins_.extract(connection.shared_from_this());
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
        hub_->stop();
        hubDriver_.stop();
        committer_.stop();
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
            all.push_back(connection);
        }
        return all;
    }

    session::Hub* hub_;
    const ServerOptions* options_;
    Admission admission_;
    asio::io_context io_{1};
    /// Each open connection, and the address it is counted under; empty for one that was refused.
    std::unordered_map<std::shared_ptr<Connection>, std::string> origins_;
    Committer committer_;
    HubDriver hubDriver_;
    asio::signal_set signals_{io_, SIGINT, SIGTERM};
    Acceptor acceptor_{io_.get_executor()};
    std::string outwardHost_;
    Tcp::endpoint peer_;
    Timer timer_{io_.get_executor()};
    int refusing_ = 0;
    bool acceptFailing_ = false;
};

}  // namespace

void serve(session::Hub& hub, worker::ThreadWorker& worker, const ServerOptions& options,
           const std::function<void(const std::string&)>& listening) {
    Server server{hub, worker, options};
    listening(server.listen(endpointOf(options)));
    server.run();
}

}  // namespace warren::net
