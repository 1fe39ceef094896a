#include "server/net/server.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <unordered_map>
#include <vector>

#include "common/text.hpp"
#include "server/net/admin_socket.hpp"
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
constexpr std::chrono::seconds kBetweenOutwardLookups{1};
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
          loop_{alarms, worker, [this] { scheduler_.schedulePass(); }},
          scheduler_{gate, alarms, [this] { asio::post(loop_.executor(), [this] { runPass(); }); }},
          context_{&gate, &scheduler_, &alarms, [this](Connection& closed) { forget(closed); }},
          listener_{loop_.executor(), options.game, "--",
                    [this](Socket socket, const Tcp::endpoint& peer) { accept(std::move(socket), peer); }},
          listensEverywhere_{listener_.endpoint().address().is_unspecified()} {
        if (options.metrics) {
            monitor_.emplace(loop_.executor(), *options.metrics,
                             Monitor::Pages{[this] { return metrics(); }, [this] { return trouble(); }});
        }
        try {
            admin_.emplace(loop_.executor(), options.dataFolder, app.administration(),
                           [this] { scheduler_.schedulePass(); });
        } catch (const std::runtime_error& error) {
            spdlog::warn("'warren-server admin' will not work, since its socket cannot be made: {}",
                         error.what());
        }
    }

    void run() {
        context_.gate->setListener(
            {[this] { scheduler_.noteChanges(); }, [this] { logSaving(); }, [this] { logDamage(); }});
        logDamage();
        awaitSignal();
        runPass();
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
    // Whatever the thread does is followed by a pass, and counted as part of it.
    void runPass() {
        // When the last pass left work, Asio runs this one before it reports new input, so a key that came
        // during the last pass would miss this one too. With players queued already, a poll only costs CPU.
        if (pollsFirst_) {
            poller_.poll();
        }
        scheduler_.runPass();
        pollsFirst_ = scheduler_.isBusyWithOthers();
        if (monitor_) {
            context_.statistics.passes.endPass();
        }
    }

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
        scheduler_.schedulePass();
    }

    /// For a connection over any transport. `peer` is for the log.
    void admit(const std::shared_ptr<Connection>& connection, dialect::Arrival arrival,
               const std::string& peer) {
        try {
            app_->bans().checkAddress(arrival.origin.address);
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

    [[nodiscard]] Address addressForFriends(const Socket& socket) {
        ErrorCode ignored;
        const Tcp::endpoint local = socket.local_endpoint(ignored);
        asio::ip::address used = local.address();
        if (used.is_v6() && used.to_v6().is_v4_mapped()) {
            used = asio::ip::make_address_v4(asio::ip::v4_mapped, used.to_v6());
        }
        // A host who plays on the server's own machine has used an address that is no good to friends.
        const std::string outward = used.is_loopback() && listensEverywhere_ ? outwardHost() : "";
        return options_->publicAddress.value_or(
            Address{outward.empty() ? used.to_string() : outward, local.port()});
    }

    // Looked up again now and then, since the network may come up or change while the server runs.
    const std::string& outwardHost() {
        if (const Time now = context_.alarms->now(); now >= nextOutwardLookup_) {
            nextOutwardLookup_ = now + kBetweenOutwardLookups;
            outwardHost_ = outwardAddress();
        }
        return outwardHost_;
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

    [[nodiscard]] std::string metrics() {
        scheduler_.schedulePass();
        return metricsText(*app_, context_.statistics, admission_.players(), *context_.gate);
    }

    [[nodiscard]] std::optional<std::string> trouble() {
        scheduler_.schedulePass();
        if (const std::optional<Refusal>& failure = context_.gate->failure()) {
            return ui::describe(*failure);
        }
        const std::string& damage = context_.gate->damage();
        return damage.empty() ? std::nullopt : std::optional{damage};
    }

    void logSaving() const {
        if (const std::optional<Refusal>& failure = context_.gate->failure()) {
            spdlog::error("{} Players wait until it can.", ui::describe(*failure));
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
        if (admin_) {
            admin_->close();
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
    std::optional<AdminSocket> admin_;
    bool listensEverywhere_;
    bool pollsFirst_ = false;
    std::string outwardHost_;
    Time nextOutwardLookup_;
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
