#include "server/storage/commit_gate.hpp"

#include <array>

namespace warren::storage {
namespace {

// Each waiter writes to a socket. Keys come in groups of a few dozen, and a whole group goes at once.
constexpr int kKeysAtOnce = 64;
constexpr int kOthersAtOnce = 32;

}  // namespace

void CommitGate::hold(std::shared_ptr<Waiter> waiter, Ticket ticket) {
    Line& usual = isForKeys(ticket) ? forKeys_ : forChanges_;
    Queue& queue = (ticket == kNever ? forNever_ : usual).untold;
    enqueue(queue, {ticket, std::move(waiter)});
    if (failure_ || hasDue(queue)) {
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

void CommitGate::whenTried(Ticket ticket, std::function<void(const Refusal*)> next) {
    struct FirstNews final : Waiter {
        explicit FirstNews(std::function<void(const Refusal*)> wanted) : next{std::move(wanted)} {}
        void saved() override { goOn(nullptr); }
        void delayed(const Refusal& cause) override { goOn(&cause); }
        void refused(const Refusal& cause) override { goOn(&cause); }
        [[nodiscard]] bool isWaiting() const override { return next != nullptr; }
        void goOn(const Refusal* cause) {
            if (const auto once = std::exchange(next, nullptr)) {
                once(cause);
            }
        }
        std::function<void(const Refusal*)> next;
    };
    isOpen(ticket) ? next(nullptr) : hold(std::make_shared<FirstNews>(std::move(next)), ticket);
}

void CommitGate::commit() {
    if (std::exchange(hasChanges_, false)) {
        startCommit_();
    }
    serve();
}

bool CommitGate::isBehind() const {
    return std::ranges::any_of(std::array{&forKeys_, &forChanges_, &forNever_}, [this](const Line* line) {
        return hasDue(line->told) || hasDue(line->untold) || (failure_ && !line->untold.empty());
    });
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
    serve();
}

void CommitGate::refuseTheRest() {
    refusesTheRest_ = true;
    askForCommit();
}

void CommitGate::setFailure(const std::optional<Refusal>& failure) {
    const bool wasFailing = std::exchange(failure_, failure).has_value();
    if (wasFailing != failure.has_value()) {
        listener_.failureChanged();
    }
    if (failure) {
        for (Queue* queue : {&forKeys_.untold, &forKeys_.told, &forChanges_.untold, &forChanges_.told}) {
            std::erase_if(*queue, [](const Held& held) { return !held.waiter->isWaiting(); });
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

void CommitGate::enqueue(Queue& queue, Held held) {
    if (queue.empty() || queue.back().ticket <= held.ticket) {
        queue.push_back(std::move(held));
    } else {
        const auto place = std::ranges::upper_bound(queue, held.ticket, {}, &Held::ticket);
        queue.insert(place, std::move(held));
    }
}

bool CommitGate::hasDue(const Queue& queue) const {
    if (queue.empty()) {
        return false;
    }
    const Ticket first = queue.front().ticket;
    return isOpen(first) || first <= saved_ || first == kNever || refusesTheRest_;
}

void CommitGate::serve() {
    serve(forKeys_, kKeysAtOnce);
    serve(forChanges_, kOthersAtOnce);
    serve(forNever_, kOthersAtOnce);
    if (isBehind()) {
        listener_.changed();
    }
}

// A waiter may make new changes, and so hold others, while this runs.
void CommitGate::serve(Line& line, int most) {
    for (Queue* queue : {&line.told, &line.untold}) {
        for (; most > 0 && hasDue(*queue); --most) {
            const Held held = std::move(queue->front());
            queue->pop_front();
            isOpen(held.ticket) ? held.waiter->saved() : held.waiter->refused(Refusal{Reason::StoreDamaged});
        }
    }
    // Not before new keys have been offered to the key log, which may well take them.
    for (; most > 0 && failure_ && !hasChanges_ && !line.untold.empty() && !hasDue(line.untold); --most) {
        const Held held = std::move(line.untold.front());
        line.untold.pop_front();
        enqueue(line.told, held);
        held.waiter->delayed(*failure_);
    }
}

}  // namespace warren::storage
