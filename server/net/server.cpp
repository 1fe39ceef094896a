#include "server/net/server.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/signal_set.hpp>
#include <unordered_map>
#include <vector>

#include "common/text.hpp"
#include "server/net/addresses.hpp"
#include "server/net/connection.hpp"
#include "server/net/hub_driver.hpp"
#include "server/net/listener.hpp"
#include "server/net/metrics.hpp"
#include "server/net/monitor.hpp"

namespace warren::net {
namespace {

constexpr std::chrono::seconds kGraceOnStop{1};
constexpr int kMostLingeringRefusals = 16;
constexpr std::chrono::minutes kBetweenRefusalWarnings{1};

class Server {
public:
    Server(session::Hub& hub, worker::ThreadWorker& worker, const ServerOptions& options,
           const ServerEvents& events)
        : hub_{&hub},
          options_{&options},
          events_{&events},
          admission_{options.limits},
          committer_{io_.get_executor(), hub.archive()->store()},
          hubDriver_{io_.get_executor(), hub, worker, committer_},
          listener_{io_.get_executor(), options.game, "--",
                    [this](Socket socket, const Tcp::endpoint& peer) { admit(std::move(socket), peer); }},
          outwardHost_{listener_.endpoint().address().is_unspecified() ? outwardAddress() : ""} {
        if (options.metrics) {
            monitor_.emplace(
                io_.get_executor(), *options.metrics,
                Monitor::Pages{[this] { return metrics(); }, [this] { return committer_.failure(); }});
        }
    }

    void run() {
        awaitSignal();
        events_->listening(describe(listener_.endpoint()), monitor_ ? describe(monitor_->endpoint()) : "");
        io_.run();
    }

private:
    void awaitSignal() {
        signals_.async_wait([this](ErrorCode /*error*/, int signal) {
            if (signal == SIGHUP) {
                events_->hangUp();
                awaitSignal();
            } else {
                stop();
            }
        });
    }

    void admit(Socket socket, const Tcp::endpoint& peer) {
        session::Origin origin{subscriberOf(peer.address()), addressForFriends(socket)};
        const std::optional<std::string> refusal = admission_.enter(origin.address, hub_->now());
        spdlog::debug("{}: {}", describe(peer), refusal.value_or("connected"));
        const auto connection = std::make_shared<Connection>(std::move(socket), switchboard_);
        origins_.emplace(connection, refusal ? "" : origin.address);
        if (refusal) {
            refuse(*connection, peer, *refusal);
        } else {
            ++switchboard_.statistics.admitted;
            connection->serve(*hub_, std::move(origin));
        }
    }

    void refuse(Connection& connection, const Tcp::endpoint& peer, const std::string& reason) {
        ++switchboard_.statistics.refused;
        if (hub_->now() >= nextRefusalWarning_) {
            nextRefusalWarning_ = hub_->now() + kBetweenRefusalWarnings;
            spdlog::warn("refused {}: {}", describe(peer), reason);
        }
        ++refusing_;
        connection.refuse(reason);
        // A flood of refused connections must not use up the descriptors of those who may come in.
        if (refusing_ > kMostLingeringRefusals) {
            connection.close();
        }
    }

    [[nodiscard]] Address addressForFriends(const Socket& socket) const {
        ErrorCode ignored;
        const Tcp::endpoint local = socket.local_endpoint(ignored);
        asio::ip::address used = local.address();
        if (used.is_v6() && used.to_v6().is_v4_mapped()) {
            used = asio::ip::make_address_v4(asio::ip::v4_mapped, used.to_v6());
        }
        // A host who plays on the server's own machine has used an address that is no good to friends.
        return options_->publicAddress.value_or(Address{
            used.is_loopback() && !outwardHost_.empty() ? outwardHost_ : used.to_string(), local.port()});
    }

    void forget(Connection& connection) {
        const auto entry = origins_.extract(connection.shared_from_this());
        if (entry.mapped().empty()) {
            --refusing_;
        } else {
            admission_.leave(entry.mapped());
        }
        if (origins_.empty() && !listener_.isOpen()) {
            grace_.cancel();
        }
    }

    [[nodiscard]] std::string metrics() const {
        return metricsText(*hub_, switchboard_.statistics, admission_.players(),
                           committer_.failure().has_value());
    }

    void stop() {
        spdlog::info("stopping, with {} open", counted(std::ssize(origins_), "connection"));
        listener_.close();
        if (monitor_) {
            monitor_->close();
        }
        hub_->stop();
        hubDriver_.stop();
        committer_.stop();
        grace_.expires_after(origins_.empty() ? std::chrono::seconds{} : kGraceOnStop);
        grace_.async_wait([this](ErrorCode /*cancelled*/) {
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
    const ServerEvents* events_;
    Admission admission_;
    // Only this thread ever touches a socket, so they need no locks.
    asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
    /// Each open connection, and the address it is counted under; empty for one that was refused.
    std::unordered_map<std::shared_ptr<Connection>, std::string> origins_;
    Committer committer_;
    Turns turns_{io_.get_executor(), committer_};
    Switchboard switchboard_{&committer_, &turns_, {}, {}, [this](Connection& closed) { forget(closed); }};
    HubDriver hubDriver_;
    asio::signal_set signals_{io_, SIGINT, SIGTERM, SIGHUP};
    Listener listener_;
    std::optional<Monitor> monitor_;
    std::string outwardHost_;
    Timer grace_{io_.get_executor()};
    session::Time nextRefusalWarning_;
    int refusing_ = 0;
};

}  // namespace

void serve(session::Hub& hub, worker::ThreadWorker& worker, const ServerOptions& options,
           const ServerEvents& events) {
    Server{hub, worker, options, events}.run();
}

}  // namespace warren::net
