#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "server/net/asio.hpp"
#include "server/net/committer.hpp"

namespace warren::net {

class Connection;

/// Decides which connections go next. They go in small groups that share a commit: small enough that a
/// group's sockets and games are still in the processor's cache when its answers are sent.
class Turns {
public:
    Turns(Executor executor, Committer& committer) : executor_{std::move(executor)}, committer_{&committer} {}

    /// Input has come. It is answered in this turn of the loop.
    void addReader(std::shared_ptr<Connection> connection);
    /// There is more to do without new input. Only one group of these goes in each turn, so that a key which
    /// a thousand watchers must see does not hold up the next key.
    void addWoken(std::shared_ptr<Connection> connection);

private:
    void scheduleTurn();
    void serveReaders();
    void serveWoken();

    Executor executor_;
    Committer* committer_;
    std::vector<std::shared_ptr<Connection>> readers_;
    std::deque<std::shared_ptr<Connection>> woken_;
    bool scheduled_ = false;
};

}  // namespace warren::net
