#include "server/net/connection_scheduler.hpp"

#include <algorithm>
#include <utility>

namespace warren::net {

namespace {

using namespace std::chrono_literals;

constexpr Duration kPlayersTimeInPass = 3 * kTimeSlice;
// A connection is costly while it has had over a hundredth of the thread, beyond a first 3 ms.
constexpr int kCostOfTurn = 100;
constexpr Duration kTurnsCredit = 3ms * kCostOfTurn;
// A turn that took longer may only have lost the processor meanwhile.
constexpr Duration kLongestCountedTurn = 2ms;

}  // namespace

void ConnectionScheduler::add(std::shared_ptr<Client> client, Rank rank) {
    if (std::exchange(client->isQueued_, true)) {
        return;
    }
    if (client->paidOffAt_ > now_ + kTurnsCredit) {
        now_ = clock_->now();
    }
    rank = client->paidOffAt_ > now_ + kTurnsCredit ? Rank::Costly : rank;
    queues_.at(static_cast<std::size_t>(rank)).push_back(std::move(client));
    schedulePass();
}

void ConnectionScheduler::serveFullGroup() {
    if (queues_.front().size() >= kGroup && playersTime_ < kPlayersTimeInPass) {
        playersTime_ += serveGroup(queues_.front(), kPlayersTimeInPass - playersTime_);
    }
}

void ConnectionScheduler::noteChanges() {
    hasChanges_ = true;
    schedulePass();
}

void ConnectionScheduler::runPass() {
    // Counted first, so that those who ask again meanwhile do not keep the pass going.
    for (std::size_t groups = (queues_.front().size() + kGroup - 1) / kGroup;
         groups > 0 && playersTime_ < kPlayersTimeInPass; --groups) {
        playersTime_ += serveGroup(queues_.front(), kPlayersTimeInPass - playersTime_);
    }
    playersTime_ = {};
    for (std::size_t tries = 1; tries < queues_.size(); ++tries) {
        lastServed_ = (lastServed_ % (queues_.size() - 1)) + 1;
        if (Queue& queue = queues_.at(lastServed_); !queue.empty()) {
            serveGroup(queue, kTimeSlice);
            break;
        }
    }
    commit();
    isScheduled_ = false;
    if (hasChanges_ || !std::ranges::all_of(queues_, &Queue::empty)) {
        schedulePass();
    }
}

void ConnectionScheduler::schedulePass() {
    if (!std::exchange(isScheduled_, true)) {
        postPass_();
    }
}

Duration ConnectionScheduler::serveGroup(Queue& queue, Duration time) {
    const Time start = now_ = clock_->now();
    for (std::size_t left = std::min(queue.size(), kGroup); left > 0 && now_ - start < time; --left) {
        const std::shared_ptr<Client> client = std::move(queue.front());
        queue.pop_front();
        client->isQueued_ = false;
        const Time before = now_;
        client->takeTurn();
        now_ = clock_->now();
        client->paidOffAt_ = std::clamp(client->paidOffAt_, now_, now_ + (4 * kTurnsCredit)) +
                             (kCostOfTurn * std::min(now_ - before, kLongestCountedTurn));
    }
    commit();
    return clock_->now() - start;
}

void ConnectionScheduler::commit() {
    hasChanges_ = false;
    gate_->commit();
}

}  // namespace warren::net
