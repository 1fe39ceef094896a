#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "server/storage/commit_gate.hpp"

namespace warren::net {

/// Decides which connections go next. They go in small groups that share a commit: small enough that a
/// group's sockets and games are still in the processor's cache when its answers are sent.
class ConnectionScheduler {
public:
    class Client : public Interface {
    public:
        virtual void advance() = 0;
        virtual void wake() = 0;
    };

    /// `postPass` must have the event loop call `runPass` soon.
    ConnectionScheduler(storage::CommitGate& gate, std::function<void()> postPass)
        : gate_{&gate}, postPass_{std::move(postPass)} {}

    /// Input has come. It is answered in this pass of the loop.
    void addReader(std::shared_ptr<Client> client);
    /// There is more to do without new input. Only one group of these goes in each pass, so that a key which
    /// a thousand watchers must see does not hold up the next key.
    void addWoken(std::shared_ptr<Client> client);
    /// The store has changes to commit.
    void noteChanges();

    void runPass();

private:
    static constexpr std::size_t kGroup = 32;

    void schedulePass();
    void serveReaders();
    void commit();

    storage::CommitGate* gate_;
    std::function<void()> postPass_;
    std::vector<std::shared_ptr<Client>> readers_;
    std::deque<std::shared_ptr<Client>> woken_;
    bool isScheduled_ = false;
    bool hasChanges_ = false;
};

}  // namespace warren::net
