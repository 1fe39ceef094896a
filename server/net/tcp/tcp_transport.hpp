#pragma once

#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <array>
#include <functional>
#include <vector>

#include "common/interface.hpp"
#include "server/net/asio.hpp"
#include "server/net/transport.hpp"

namespace warren::net {

/// Says when players' sockets are ready, from an epoll set of its own inside Asio's loop. Asio tries each
/// read before it waits, which is a wasted system call for every key; docs/cost.md has what that costs.
class SocketPoller {
public:
    struct Readiness {
        bool toRead = false;
        bool toWrite = false;
        bool hasHungUp = false;

        friend bool operator==(Readiness, Readiness) = default;
    };

    class Watcher : public Interface {
    public:
        /// Called at every poll for as long as it is so. All are set for a socket that has failed.
        virtual void ready(Readiness readiness) = 0;
    };

    /// `afterWork` is called each time that the loop has had it poll.
    SocketPoller(const Executor& executor, std::function<void()> afterWork);

    /// Replaces what is watched for. Watching for nothing forgets the watcher.
    void watch(int socket, Watcher& watcher, Readiness wanted);
    /// Tells the watchers whose sockets are ready now, or nobody after `close`. A watcher must not call it.
    void poll();
    /// Lets the loop run out of work.
    void close() { epoll_.close(); }

private:
    void awaitEvents();

    asio::posix::basic_stream_descriptor<Executor> epoll_;
    std::function<void()> afterWork_;
    /// By socket. One watcher may close another's, so events carry no pointer.
    std::vector<Watcher*> watchers_;
};

/// Sets the options that a player's socket needs, and takes it from Asio. The caller must close it.
[[nodiscard]] int releaseForPlayer(Socket accepted);

class TcpTransport final : public Transport, private SocketPoller::Watcher {
public:
    /// It must be closed before it is destroyed, and before the poller is.
    TcpTransport(Socket accepted, SocketPoller& poller);

    void read(std::shared_ptr<Listener> listener) override;
    [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) override;
    void awaitWritable(std::shared_ptr<Listener> listener) override;
    void awaitHangUp(std::shared_ptr<Listener> listener) override;
    void endOutput(CloseReason /*reason*/) override { shutdown(socket_, SHUT_WR); }
    void close() override;

private:
    void ready(SocketPoller::Readiness readiness) override;
    void watchAsNeeded();

    SocketPoller* poller_;
    int socket_;
    /// It stays set between one read and the next, until input comes that nobody has asked for.
    bool watchesInput_ = false;
    std::shared_ptr<Listener> reader_;
    std::shared_ptr<Listener> writer_;
    std::shared_ptr<Listener> awaitsHangUp_;
    std::array<char, kReadSize> readBuffer_{};
};

}  // namespace warren::net
