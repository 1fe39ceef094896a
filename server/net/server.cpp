#include "server/net/server.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include "common/text.hpp"
#include "server/net/admin_socket.hpp"
#include "server/net/event_loop.hpp"
#include "server/net/metrics.hpp"
#include "server/net/monitor.hpp"
#include "server/net/server_parts.hpp"
#include "server/net/ssh/ssh_server.hpp"
#include "server/net/tcp/listener.hpp"
#include "server/net/web/web_server.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::net {
namespace {

constexpr std::chrono::seconds kGraceOnStop{1};
constexpr std::size_t kMostHandshakes = 1000;

std::size_t mostHandshakes() {
    return std::min(kMostHandshakes, playersThatDescriptorsAllow() / 4);
}

// Handshakes need descriptors too.
Limits limitsOf(const ServerOptions& options) {
    Limits limits = options.limits;
    if (options.webPort || options.sshPort) {
        limits.players = std::min(limits.players, playersThatDescriptorsAllow() - mostHandshakes());
    }
    return limits;
}

std::optional<Address> statedAddress(const ServerOptions& options, const Tcp::endpoint& listening) {
    // A server that only its proxy can reach has no other port under the proxy's name.
    if (!options.publicAddress && options.publicUrl && !listening.address().is_loopback()) {
        return Address{options.publicUrl->host, listening.port()};
    }
    return options.publicAddress;
}

class Server {
public:
    Server(app::App& app, storage::CommitGate& gate, Alarms& alarms, ThreadWorker& worker,
           const ServerOptions& options, const ServerEvents& events)
        : app_{&app},
          events_{&events},
          loop_{alarms, worker, [this] { scheduler_.schedulePass(); }},
          scheduler_{gate, alarms, [this] { asio::post(loop_.executor(), [this] { runPass(); }); }},
          connections_{app, {&gate, &scheduler_, &alarms, {}}, limitsOf(options), [this] { endGrace(); }},
          listener_{loop_.executor(),
                    options.game,
                    {"--bind", "--port"},
                    [this](Socket socket, const Tcp::endpoint& peer) { accept(std::move(socket), peer); }},
          publicAddress_{statedAddress(options, listener_.endpoint()), listener_.endpoint(), alarms} {
        openEntrances(options);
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
        context().gate->setListener(
            {[this] { scheduler_.noteChanges(); }, [this] { logSaving(); }, [this] { logDamage(); }});
        logDamage();
        awaitSignal();
        runPass();
        events_->listening(addresses());
        try {
            loop_.run();
        } catch (...) {
            closeAll();  // The commit gate may hold some, which must not stay open without their loop.
            throw;
        }
        context().gate->setListener({});
    }

private:
    [[nodiscard]] ConnectionContext& context() { return connections_.context(); }

    void openEntrances(const ServerOptions& options) {
        const ServerParts parts{loop_.executor(),
                                &poller_,
                                &connections_,
                                &handshakes_,
                                &publicAddress_,
                                &entrances_,
                                options.limits.playersPerAddress != 0};
        if (options.webPort) {
            web_.emplace(parts, Binding{options.game.address, *options.webPort}, options.publicUrl,
                         options.trustedProxy);
            entrances_.webPort = web_->endpoint().port();
            entrances_.publicUrl = options.publicUrl ? options.publicUrl->text : "";
        }
        if (options.sshPort) {
            ssh_.emplace(parts, Binding{options.game.address, *options.sshPort}, options.dataFolder);
            entrances_.sshPort = ssh_->endpoint().port();
        }
    }

    [[nodiscard]] Listening addresses() {
        const auto addressOf = [](const auto& server) { return server ? describe(server->endpoint()) : ""; };
        const asio::ip::address bound = listener_.endpoint().address();
        const Address forFriends =
            publicAddress_.seenFrom(bound.is_unspecified() ? asio::ip::address_v4::loopback() : bound);
        return {describe(listener_.endpoint()),
                addressOf(monitor_),
                addressOf(web_),
                addressOf(ssh_),
                {"", forFriends, &entrances_}};
    }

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
            context().statistics.passes.endPass();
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
        app::Origin origin{subscriberOf(peer.address()), publicAddress_.seenFrom(localAddressOf(socket)),
                           &entrances_};
        connections_.admit(
            std::make_shared<ConnectionOver<TcpTransport>>(context(), std::move(socket), poller_),
            {.origin = std::move(origin), .hasTelnet = true}, describe(peer));
    }

    [[nodiscard]] std::string metrics() {
        scheduler_.schedulePass();
        return metricsText(*app_, context().statistics, connections_.admitted(), handshakes_.size(),
                           *context().gate);
    }

    [[nodiscard]] std::optional<std::string> trouble() {
        scheduler_.schedulePass();
        if (const std::optional<Refusal>& failure = context().gate->failure()) {
            return ui::describe(*failure);
        }
        const std::string& damage = context().gate->damage();
        return damage.empty() ? std::nullopt : std::optional{damage};
    }

    void logSaving() {
        if (const std::optional<Refusal>& failure = context().gate->failure()) {
            spdlog::error("{} Players wait until it can.", ui::describe(*failure));
        } else {
            spdlog::info("saving works again");
        }
    }

    void logDamage() {
        if (const std::string& damage = context().gate->damage(); !damage.empty()) {
            spdlog::error("{}", damage);
        }
    }

    void stop() {
        spdlog::info("stopping, with {} open",
                     counted(static_cast<long long>(connections_.size()), "connection"));
        listener_.close();
        if (monitor_) {
            monitor_->close();
        }
        if (admin_) {
            admin_->close();
        }
        if (web_) {
            web_->close();
        }
        if (ssh_) {
            ssh_->close();
        }
        handshakes_.closeAll();
        app_->stop();
        loop_.stopAlarms();
        // The worker's results are still needed, to release the output that waits for a commit.
        grace_.expires_after(connections_.size() == 0 ? std::chrono::seconds{} : kGraceOnStop);
        grace_.async_wait([this](ErrorCode /*cancelled*/) {
            closeAll();
            poller_.close();
            loop_.stopDelivering();
        });
        connections_.dismissAll();
    }

    void endGrace() {
        if (!listener_.isOpen()) {
            grace_.cancel();
        }
    }

    void closeAll() {
        handshakes_.closeAll();
        connections_.closeAll();
    }

    app::App* app_;
    const ServerEvents* events_;
    app::Entrances entrances_;
    EventLoop loop_;
    SocketPoller poller_{loop_.executor(), [this] { scheduler_.schedulePass(); }};
    ConnectionScheduler scheduler_;
    Connections connections_;
    Handshakes handshakes_{mostHandshakes()};
    asio::signal_set signals_{loop_.executor(), SIGINT, SIGTERM, SIGHUP};
    Listener listener_;
    PublicAddress publicAddress_;
    std::optional<WebServer> web_;
    std::optional<SshServer> ssh_;
    std::optional<Monitor> monitor_;
    std::optional<AdminSocket> admin_;
    bool pollsFirst_ = false;
    Timer grace_{loop_.executor()};
};

}  // namespace

void serve(app::App& app, storage::CommitGate& gate, Alarms& alarms, ThreadWorker& worker,
           const ServerOptions& options, const ServerEvents& events) {
    Server{app, gate, alarms, worker, options, events}.run();
}

}  // namespace warren::net
