#include "server/app/housekeeper.hpp"

#include <algorithm>
#include <utility>

namespace warren::app {

Housekeeper::Housekeeper(storage::Store& store, const ServerPolicy& policy, Alarms& alarms, Calendar calendar)
    : store_{&store}, policy_{&policy}, alarms_{&alarms}, calendar_{std::move(calendar)} {
    for (Chore* chore : {&rooms_, &runs_, &pruning_}) {
        chore->next.setFor(alarms.now());
    }
}

void Housekeeper::catchUp(const Callback<bool>& done) {
    waiting_.push_back(done);
    for (Chore* chore : {&rooms_, &runs_, &pruning_}) {
        chore->isBehind = true;
        if (!chore->isInStep) {
            chore->next.setFor(alarms_->now());
        }
    }
}

void Housekeeper::expireRooms() {
    store_->rooms().expire(calendar_() - policy_->keepFor, calendar_(), repeating(rooms_));
}

void Housekeeper::expireRuns() {
    store_->runs().expire(calendar_() - policy_->keepFor, repeating(runs_));
}

void Housekeeper::prune() {
    const auto finish = [this](Result<std::optional<Duration>> result) {
        constexpr Duration kAfterRefusal = std::chrono::minutes{1};
        const std::optional<Duration> pause = result.refusal() != nullptr ? kAfterRefusal : result.take();
        if (pause) {
            pruning_.next.setFor(alarms_->now() + *pause);
        }
        finishStep(pruning_, result.refusal(), pause && *pause < std::chrono::seconds{1});
    };
    pruning_.isInStep = true;
    store_->prune(calendar_(), {pruning_.task.begin(), finish});
}

// The store reports a failure by itself, and the next round tries again.
Callback<std::size_t> Housekeeper::repeating(Chore& chore) {
    using namespace std::chrono_literals;
    chore.isInStep = true;
    return {chore.task.begin(), [this, &chore](Result<std::size_t> expired) {
                const bool mayBeMore = expired.refusal() == nullptr && expired.take() > 0;
                const Duration betweenRounds = std::clamp<std::chrono::seconds>(policy_->keepFor, 1s, 1h);
                chore.next.setFor(alarms_->now() + (mayBeMore ? Duration{100ms} : betweenRounds));
                finishStep(chore, expired.refusal(), mayBeMore);
            }};
}

void Housekeeper::finishStep(Chore& chore, const Refusal* refusal, bool hasMore) {
    chore.isInStep = false;
    chore.isBehind = hasMore;
    if (refusal != nullptr || (!rooms_.isBehind && !runs_.isBehind && !pruning_.isBehind)) {
        for (const Callback<bool>& done : std::exchange(waiting_, {})) {
            refusal != nullptr ? done(*refusal) : done(true);
        }
    }
}

}  // namespace warren::app
