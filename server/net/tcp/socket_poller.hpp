#pragma once

#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <vector>

#include "common/interface.hpp"
#include "server/net/asio.hpp"

namespace warren::net {

/// Says when players' sockets are ready, from an epoll set of its own inside Asio's loop. Asio tries each
/// read before it waits, which is a wasted system call for every key; docs/cost.md has what that costs.
class SocketPoller {
public:
    class Watcher : public Interface {
    public:
        /// Called in every pass for as long as it is so. Both are set for a socket that has failed.
        virtual void ready(bool toRead, bool toWrite) = 0;
    };

    explicit SocketPoller(const Executor& executor);

    /// Replaces what is watched for. Watching for nothing forgets the watcher.
    void watch(int socket, Watcher& watcher, bool toRead, bool toWrite);
    /// Lets the loop run out of work.
    void close() { epoll_.close(); }

private:
    void awaitEvents();

    asio::posix::basic_stream_descriptor<Executor> epoll_;
    /// By socket. One watcher may close another's, so events carry no pointer.
    std::vector<Watcher*> watchers_;
};

}  // namespace warren::net
