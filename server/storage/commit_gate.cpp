#include "server/storage/commit_gate.hpp"

namespace warren::storage {
namespace {

// Each waiter writes to a socket. Keys come in groups of a few dozen, and a whole group goes at once.
constexpr int kKeysAtOnce = 64;
constexpr int kOthersAtOnce = 32;

}  // namespace

void CommitGate::hold(std::shared_ptr<Waiter> waiter, Ticket ticket) {
    const bool isDue = isOpen(ticket) || isRefused(ticket);
    Line& line = isForKeys(ticket) ? forKeys_ : forChanges_;
    (isDue ? due_ : line).push_back({ticket, std::move(waiter)});
    if (isDue || failure_ || refusesTheRest_) {
        listener_.changed();
    }
}

void CommitGate::whenSaved(Ticket ticket, std::function<void()> action) {
    struct Action final : Waiter {
        explicit Action(std::function<void()> wanted) : run{std::move(wanted)} {}
        void saved() override { run(); }
        std::function<void()> run;
    };
    hold(std::make_shared<Action>(std::move(action)), ticket);
}

void CommitGate::commit() {
    if (std::exchange(hasChanges_, false)) {
        startCommit_();
    }
    if (refusesTheRest_) {
        collectDue();
    }
    serve();
}

bool CommitGate::isBehind() const {
    const auto hasUntold = [](const Line& line) { return !line.empty() && !line.back().isTold; };
    return !due_.empty() || (!forKeys_.empty() && isOpen(forKeys_.front().ticket)) ||
           (failure_ && (hasUntold(forKeys_) || hasUntold(forChanges_)));
}

void CommitGate::noteKey() {
    lastKey_ = (latest() | 1U) + 1;
    // The transaction that saves a change saves the keys that came with it too.
    untaken_ = isForKeys(untaken_) ? lastKey_ : untaken_;
    askForCommit();
}

CommitGate::Ticket CommitGate::noteChange() {
    lastChange_ = (latest() + 1) | 1U;
    noteAddition(lastChange_);
    askForCommit();
    return lastChange_;
}

void CommitGate::noteAddition(Ticket ticket) {
    untaken_ = isForKeys(untaken_) ? ticket : std::max(untaken_, ticket);
}

void CommitGate::noteSaved(Ticket ticket) {
    saved_ = std::max(saved_, ticket);
    collectDue();
    serve();
}

void CommitGate::refuseTheRest() {
    refusesTheRest_ = true;
    askForCommit();
}

void CommitGate::setFailure(std::optional<Refusal> failure) {
    const bool wasFailing = std::exchange(failure_, failure).has_value();
    if (wasFailing != failure.has_value()) {
        listener_.failureChanged();
    }
    if (failure) {
        for (Line* line : {&forKeys_, &forChanges_}) {
            std::erase_if(*line, [](const Held& held) { return !held.waiter->isWaiting(); });
        }
        serve();
    }
}

void CommitGate::noteDamage(std::string report) {
    if (damage_.empty()) {
        damage_ = std::move(report);
        listener_.damageFound();
    }
}

void CommitGate::askForCommit() {
    if (!std::exchange(hasChanges_, true)) {
        listener_.changed();
    }
}

void CommitGate::collectDue() {
    for (Line* line : {&forKeys_, &forChanges_}) {
        for (Held& held : *line) {
            if (refusesTheRest_ || isOpen(held.ticket) || isRefused(held.ticket)) {
                due_.push_back({held.ticket, std::exchange(held.waiter, nullptr)});
            }
        }
        std::erase_if(*line, [](const Held& held) { return !held.waiter; });
    }
}

// A waiter may make new changes, and so hold others, while this runs.
void CommitGate::serve() {
    const auto releaseFirst = [this](Line& line) {
        const Held held = std::move(line.front());
        line.pop_front();
        isOpen(held.ticket) ? held.waiter->saved() : held.waiter->refused(Refusal{Reason::StoreDamaged});
    };
    for (int i = 0; i < kKeysAtOnce && !forKeys_.empty() && isOpen(forKeys_.front().ticket); ++i) {
        releaseFirst(forKeys_);
    }
    for (int i = 0; i < kOthersAtOnce && !due_.empty(); ++i) {
        releaseFirst(due_);
    }
    // Not before new keys have been offered to the key log, which may well take them.
    if (failure_ && !hasChanges_) {
        const Refusal failure = *failure_;
        tellOfFailure(forKeys_, failure);
        tellOfFailure(forChanges_, failure);
    }
    if (isBehind()) {
        listener_.changed();
    }
}

void CommitGate::tellOfFailure(Line& line, const Refusal& failure) const {
    const auto first =
        static_cast<std::size_t>(std::ranges::partition_point(line, &Held::isTold) - line.begin());
    for (std::size_t i = first; i < std::min(line.size(), first + kOthersAtOnce); ++i) {
        line[i].isTold = true;
        if (!isOpen(line[i].ticket)) {
            line[i].waiter->delayed(failure);
        }
    }
}

}  // namespace warren::storage
