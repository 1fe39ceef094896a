#pragma once

#include <memory>
#include <string>

#include "server/net/server_parts.hpp"
#include "server/net/ssh/ssh_session.hpp"

namespace warren::net {

/// The channel of an SSH session that has started.
class SshTransport final : public std::enable_shared_from_this<SshTransport>,
                           public Transport,
                           public ConnectionScheduler::Client,
                           private SocketPoller::Watcher {
public:
    /// `socket` is the session's. With `followsMarks`, the dialect's marks choose between stdout and stderr.
    SshTransport(const ServerParts& parts, std::unique_ptr<SshSession> session, int socket, bool followsMarks)
        : parts_{&parts},
          session_{std::move(session)},
          socket_{socket},
          followsMarks_{followsMarks},
          toStderr_{followsMarks} {}

    void read(std::shared_ptr<Listener> listener) override;
    [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) override;
    void awaitWritable(std::shared_ptr<Listener> listener) override;
    void awaitHangUp(std::shared_ptr<Listener> listener) override;
    void endOutput(CloseReason reason) override;
    [[nodiscard]] bool hasFarewell() const override { return true; }
    void close() override;

private:
    void ready(SocketPoller::Readiness readiness) override;
    void takeTurn() override;
    void poll();
    /// Follows each use of the session, which may have read something or closed the socket.
    void settle();
    void watch(SocketPoller::Readiness wanted);
    [[nodiscard]] bool hasNewsForReader() const;
    [[nodiscard]] bool hasNewsForWriter() const;
    [[nodiscard]] bool hasNewsOfHangUp() const;
    void tellListeners();
    void tellReader();

    const ServerParts* parts_;
    /// Null once closed.
    std::unique_ptr<SshSession> session_;
    int socket_;
    SocketPoller::Readiness watched_;
    std::shared_ptr<Listener> reader_;
    std::shared_ptr<Listener> writer_;
    std::shared_ptr<Listener> awaitsHangUp_;
    std::string lastRead_;
    /// Until then it is polled only in turns, since its last poll was slow.
    Time costlyUntil_;
    bool followsMarks_;
    bool toStderr_;
    bool awaitsTurn_ = false;
    bool willTell_ = false;
    bool hasExited_ = false;
};

}  // namespace warren::net
