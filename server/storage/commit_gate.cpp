#include "server/storage/commit_gate.hpp"

#include <algorithm>
#include <utility>

namespace warren::storage {

void CommitGate::hold(std::shared_ptr<Waiter> waiter) {
    held_.push_back({latest_, std::move(waiter)});
    if (failure_) {
        held_.back().waiter->delayed(*failure_);
    }
}

void CommitGate::whenSaved(std::function<void()> action) {
    struct Action final : Waiter {
        explicit Action(std::function<void()> wanted) : run{std::move(wanted)} {}
        void saved() override { run(); }
        std::function<void()> run;
    };
    hold(std::make_shared<Action>(std::move(action)));
}

void CommitGate::commit() {
    if (std::exchange(committing_, latest_) != latest_) {
        startCommit_();
    }
}

void CommitGate::noteChange() {
    if (latest_++ == committing_) {
        listener_.changed();
    }
}

// A waiter may make new changes, and so hold others, while this runs.
void CommitGate::noteSaved(Version version) {
    saved_ = std::max(saved_, version);
    while (!held_.empty() && held_.front().version <= saved_) {
        const std::shared_ptr<Waiter> waiter = std::move(held_.front().waiter);
        held_.pop_front();
        waiter->saved();
    }
}

void CommitGate::setFailure(std::optional<Refusal> failure) {
    const bool wasFailing = std::exchange(failure_, failure).has_value();
    if (wasFailing != failure.has_value()) {
        listener_.failureChanged();
    }
    if (!failure) {
        return;
    }
    // Those who came since the first failure were told when they came.
    for (const Held& held : wasFailing ? std::deque<Held>{} : held_) {
        held.waiter->delayed(*failure);
    }
    std::erase_if(held_, [](const Held& held) { return !held.waiter->isWaiting(); });
}

}  // namespace warren::storage
