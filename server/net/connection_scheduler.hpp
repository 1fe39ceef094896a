#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>

#include "server/runtime/clock.hpp"
#include "server/storage/commit_gate.hpp"

namespace warren::net {

/// Decides which connections go next, and keeps each pass of the loop short. They go in small groups that
/// share a commit: small enough that a group's sockets and games are still in the processor's cache when its
/// answers are sent.
class ConnectionScheduler {
public:
    /// Players go in every pass. The others' queues take it in turns to have a time slice.
    enum class Rank : std::uint8_t {
        Player,
        /// Has asked for something, from outside a game.
        Asker,
        /// Only watches, or has gone.
        Onlooker,
        /// Has very large frames. Any other that has lately had much of the game thread counts as this too.
        Costly,
    };

    class Client : public Interface {
    public:
        virtual void takeTurn() = 0;

    private:
        friend class ConnectionScheduler;
        /// Each turn puts this off by a multiple of its length.
        Time paidOffAt_;
        bool isQueued_ = false;
    };

    /// `postPass` must have the event loop call `runPass` soon.
    ConnectionScheduler(storage::CommitGate& gate, const Alarms& clock, std::function<void()> postPass)
        : gate_{&gate}, clock_{&clock}, postPass_{std::move(postPass)} {}

    /// Gives it a turn soon, unless it waits for one already.
    void add(std::shared_ptr<Client> client, Rank rank);
    /// Serves the players who wait, if they fill a group. Only for the loop's own handlers.
    void serveFullGroup();
    /// The store has changes to commit.
    void noteChanges();
    void schedulePass();
    void runPass();
    /// A pass is due, though no player waits for it.
    [[nodiscard]] bool isBusyWithOthers() const { return isScheduled_ && queues_.front().empty(); }

private:
    using Queue = std::deque<std::shared_ptr<Client>>;
    static constexpr std::size_t kGroup = 32;

    /// Up to a group, until `time` is used up. Returns what it took.
    Duration serveGroup(Queue& queue, Duration time);
    void commit();

    storage::CommitGate* gate_;
    const Alarms* clock_;
    std::function<void()> postPass_;
    /// By rank.
    std::array<Queue, 4> queues_;
    std::size_t lastServed_ = 0;
    Duration playersTime_{};
    /// When the clock was last read, which is near enough for ranking.
    Time now_;
    bool isScheduled_ = false;
    bool hasChanges_ = false;
};

}  // namespace warren::net
