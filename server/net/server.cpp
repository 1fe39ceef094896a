#include "server/net/server.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <unordered_map>
#include <vector>

#include "common/text.hpp"
#include "server/net/connection.hpp"
#include "server/net/event_loop.hpp"
#include "server/net/metrics.hpp"
#include "server/net/monitor.hpp"
#include "server/net/tcp/listener.hpp"
#include "server/net/tcp/tcp_transport.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::net {
namespace {

constexpr std::chrono::seconds kGraceOnStop{1};
constexpr int kMostLingeringRefusals = 16;
constexpr std::chrono::minutes kBetweenRefusalWarnings{1};

class Server {
public:
    Server(app::App& app, storage::CommitGate& gate, Alarms& alarms, ThreadWorker& worker,
           const ServerOptions& options, const ServerEvents& events)
        : app_{&app},
          options_{&options},
          events_{&events},
          admission_{options.limits, alarms},
          loop_{alarms, worker},
          scheduler_{gate, [this] { asio::post(loop_.executor(), [this] { scheduler_.runPass(); }); }},
          context_{&gate, &scheduler_, &alarms, [this](Connection& closed) { forget(closed); }},
          listener_{loop_.executor(), options.game, "--",
                    [this](Socket socket, const Tcp::endpoint& peer) { accept(std::move(socket), peer); }},
          outwardHost_{listener_.endpoint().address().is_unspecified() ? outwardAddress() : ""} {
        if (options.metrics) {
            monitor_.emplace(loop_.executor(), *options.metrics,
                             Monitor::Pages{[this] { return metrics(); }, [this] { return trouble(); }});
        }
    }

    void run() {
        context_.gate->setListener(
            {[this] { scheduler_.noteChanges(); }, [this] { logSaving(); }, [this] { logDamage(); }});
        logDamage();
        awaitSignal();
        events_->listening(describe(listener_.endpoint()), monitor_ ? describe(monitor_->endpoint()) : "");
        try {
            loop_.run();
        } catch (...) {
            closeAll();  // The commit gate may hold some, which must not stay open without their loop.
            throw;
        }
        context_.gate->setListener({});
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

    void accept(Socket socket, const Tcp::endpoint& peer) {
        app::Origin origin{subscriberOf(peer.address()), addressForFriends(socket)};
        admit(std::make_shared<ConnectionOver<TcpTransport>>(context_, std::move(socket), poller_),
              {.origin = std::move(origin), .hasTelnet = true}, describe(peer));
    }

    /// For a connection over any transport. `peer` is for the log.
    void admit(const std::shared_ptr<Connection>& connection, dialect::Arrival arrival,
               const std::string& peer) {
        try {
            admission_.enter(arrival.origin.address);
        } catch (const Refusal& refusal) {
            origins_.emplace(connection, "");
            refuse(*connection, peer, refusal);
            return;
        }
        spdlog::debug("{}: connected", peer);
        origins_.emplace(connection, arrival.origin.address);
        ++context_.statistics.admitted;
        connection->serve(*app_, std::move(arrival));
    }

    void refuse(Connection& connection, const std::string& peer, const Refusal& reason) {
        spdlog::debug("{}: {}", peer, ui::describe(reason));
        ++context_.statistics.refused;
        if (const Time now = context_.alarms->now(); now >= nextRefusalWarning_) {
            nextRefusalWarning_ = now + kBetweenRefusalWarnings;
            spdlog::warn("refused {}: {}", peer, ui::describe(reason));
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
        return metricsText(*app_, context_.statistics, admission_.players(), trouble().has_value());
    }

    [[nodiscard]] std::optional<std::string> trouble() const {
        const std::optional<Refusal>& failure = context_.gate->failure();
        return failure ? std::optional{ui::describe(*failure)} : std::nullopt;
    }

    void logSaving() const {
        if (const std::optional<std::string> why = trouble()) {
            spdlog::error("{} Players wait until it can.", *why);
        } else {
            spdlog::info("saving works again");
        }
    }

    void logDamage() const {
        if (const std::string& damage = context_.gate->damage(); !damage.empty()) {
            spdlog::error("{}", damage);
        }
    }

    void stop() {
        spdlog::info("stopping, with {} open", counted(std::ssize(origins_), "connection"));
        listener_.close();
        if (monitor_) {
            monitor_->close();
        }
        app_->stop();
        loop_.stopAlarms();
        // The worker's results are still needed, to release the output that waits for a commit.
        grace_.expires_after(origins_.empty() ? std::chrono::seconds{} : kGraceOnStop);
        grace_.async_wait([this](ErrorCode /*cancelled*/) {
            closeAll();
            poller_.close();
            loop_.stopDelivering();
        });
        for (const auto& connection : connections()) {
            connection->dismiss();
        }
    }

    void closeAll() {
        for (const auto& connection : connections()) {
            connection->close();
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

    app::App* app_;
    const ServerOptions* options_;
    const ServerEvents* events_;
    Admission admission_;
    EventLoop loop_;
    SocketPoller poller_{loop_.executor()};
    /// Each open connection, and the address it is counted under; empty for one that was refused.
    std::unordered_map<std::shared_ptr<Connection>, std::string> origins_;
    ConnectionScheduler scheduler_;
    ConnectionContext context_;
    asio::signal_set signals_{loop_.executor(), SIGINT, SIGTERM, SIGHUP};
    Listener listener_;
    std::optional<Monitor> monitor_;
    std::string outwardHost_;
    Timer grace_{loop_.executor()};
    Time nextRefusalWarning_;
    int refusing_ = 0;
};

}  // namespace

void serve(app::App& app, storage::CommitGate& gate, Alarms& alarms, ThreadWorker& worker,
           const ServerOptions& options, const ServerEvents& events) {
    Server{app, gate, alarms, worker, options, events}.run();
}

}  // namespace warren::net
