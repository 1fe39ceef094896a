#include "server/net/ssh/ssh_server.hpp"

#include <spdlog/spdlog.h>

#include "server/net/ssh/ssh_transport.hpp"
#include "server/runtime/cpu_time.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::net {
namespace {

constexpr std::chrono::seconds kLongestSilence{10};
// A person may have to confirm the host key, and type a passphrase.
constexpr std::chrono::minutes kLongestLogin{2};
constexpr std::uint64_t kMostBytesOfLogin = 64 << 10;
// An address gets a fiftieth of the thread, after enough at once for a few hundred logins.
constexpr int kCostOfWork = 50;
constexpr std::chrono::seconds kWorkCredit{30};
// No real client's step takes this long.
constexpr std::chrono::milliseconds kSlowStep{5};
constexpr int kCostOfSlowStep = 500;

}  // namespace

/// Each step is costly, so it waits for a turn behind the players, and for its address's share.
class SshServer::Login final : public std::enable_shared_from_this<Login>,
                               public Handshake,
                               public ConnectionScheduler::Client,
                               private SocketPoller::Watcher {
public:
    Login(SshServer& server, Socket socket, Tcp::endpoint peer)
        : server_{&server},
          peer_{std::move(peer)},
          address_{subscriberOf(peer_.address())},
          reached_{localAddressOf(socket)},
          socket_{releaseForPlayer(std::move(socket))} {}

    void start() {
        parts().handshakes->add(address_, shared_from_this());
        deadline_.setFor(alarms().now() + kLongestSilence);
        askForTurn();
    }

    void close() override {
        if (socket_ < 0) {
            return;
        }
        const std::shared_ptr<Login> self = shared_from_this();
        if (const int socket = release(); !session_) {
            ::close(socket);
        }
        session_.reset();
    }

private:
    [[nodiscard]] const ServerParts& parts() const { return server_->parts_; }
    [[nodiscard]] Alarms& alarms() const { return *parts().context().alarms; }

    void ready(SocketPoller::Readiness /*readiness*/) override {
        parts().poller->watch(socket_, *this, {});
        askForTurn();
    }

    void askForTurn() {
        parts().context().scheduler->add(shared_from_this(), ConnectionScheduler::Rank::Costly);
    }

    void takeTurn() override {
        if (socket_ < 0) {
            return;
        }
        const std::string payer = parts().payerOf(address_);
        if (const Duration wait = server_->work_.waitOf(payer); wait > Duration{}) {
            retry_.setFor(alarms().now() + wait);
            return;
        }
        const auto before = threadCpuTime();
        step();
        const auto used = threadCpuTime() - before;
        server_->work_.charge(payer, (used > kSlowStep ? kCostOfSlowStep : kCostOfWork) * used);
        if (session_->isOver() || session_->bytesReceived() > kMostBytesOfLogin) {
            close();
        } else if (session_->hasStarted()) {
            handOver();
        } else {
            parts().poller->watch(socket_, *this, {!session_->hasUnsent(), session_->hasUnsent()});
        }
    }

    void step() {
        if (session_) {
            session_->poll();
        } else {
            session_ = std::make_unique<SshSession>(*server_->host_, socket_);
        }
        if (session_->bytesReceived() > 0 && !std::exchange(hasSpoken_, true)) {
            deadline_.setFor(alarms().now() + kLongestLogin);
        }
    }

    void handOver() {
        const auto& [user, fingerprint, command, window] = session_->request();
        dialect::Introduction introduction{user, command, std::nullopt, window};
        if (!fingerprint.empty()) {
            introduction.key = {fingerprint, hashOf(server_->secret_ + fingerprint + user)};
        }
        app::Origin origin{address_, parts().publicAddress->seenFrom(reached_), parts().entrances};
        auto transport = std::make_shared<SshTransport>(parts(), std::move(session_), release(),
                                                        introduction.marksChannels());
        ++parts().context().statistics.sshSessions;
        parts().connections->admit(std::make_shared<ConnectionVia>(parts().context(), std::move(transport)),
                                   {std::move(origin), std::move(introduction)}, describe(peer_) + " (ssh)");
    }

    int release() {
        deadline_.cancel();
        retry_.cancel();
        parts().poller->watch(socket_, *this, {});
        parts().handshakes->remove(address_, *this);
        return std::exchange(socket_, -1);
    }

    SshServer* server_;
    Tcp::endpoint peer_;
    std::string address_;
    asio::ip::address reached_;
    /// The session's, once there is one. Negative once closed or handed over.
    int socket_;
    std::unique_ptr<SshSession> session_;
    bool hasSpoken_ = false;
    Alarm deadline_{alarms(), [this] { close(); }};
    Alarm retry_{alarms(), [this] { askForTurn(); }};
};

SshServer::SshServer(ServerParts parts, const Binding& binding, const std::string& dataFolder)
    : parts_{std::move(parts)},
      listener_{parts_.executor,
                binding,
                {"--bind", "--ssh-port"},
                [this](Socket socket, const Tcp::endpoint& peer) {
                    std::make_shared<Login>(*this, std::move(socket), peer)->start();
                }},
      work_{*parts_.context().alarms, kWorkCredit} {
    HostKey hostKey = loadHostKey(dataFolder);
    spdlog::info("the SSH host key's fingerprint is {}", fingerprintOf(hostKey.key.get()));
    secret_ = std::move(hostKey.secret);
    host_ = std::make_unique<SshHost>(std::move(hostKey.key));
}

}  // namespace warren::net
