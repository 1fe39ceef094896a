#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "common/interface.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::storage {

/// Holds output back until the changes that it is about have been saved. This is what makes "a key whose
/// frame was sent is saved" true, for sockets and for local play alike.
class CommitGate {
public:
    /// Stands for some changes, which the output about them must wait for. A later one is greater, and 0
    /// waits for none. Among one room's tickets, a later one is never open before an earlier one.
    using Ticket = std::uint64_t;
    /// For changes that will never be saved.
    static constexpr Ticket kNever = UINT64_MAX;

    class Waiter : public Interface {
    public:
        virtual void saved() = 0;
        /// Saving has failed, and will be tried again.
        virtual void delayed(const Refusal& /*cause*/) {}
        /// In place of `saved`: the store is damaged where these changes belong, so they will never be saved.
        virtual void refused(const Refusal& /*cause*/) {}
        /// While saving fails, those who no longer wait are forgotten.
        [[nodiscard]] virtual bool isWaiting() const { return true; }
    };

    struct Listener {
        /// There are new changes, or more waiters to serve, so `commit` should be called soon.
        std::function<void()> changed = [] {};
        /// Saving has begun to fail, or works again.
        std::function<void()> failureChanged = [] {};
        /// `damage` has something to say, for the first time.
        std::function<void()> damageFound = [] {};
    };

    /// `startCommit` has the store save its changes, and report with `noteLogged`, `noteSaved` or
    /// `setFailure`.
    explicit CommitGate(std::function<void()> startCommit) : startCommit_{std::move(startCommit)} {}

    void setListener(Listener listener) { listener_ = std::move(listener); }

    /// Keys have the even tickets, and other changes the odd ones.
    [[nodiscard]] static bool isForKeys(Ticket ticket) { return ticket % 2 == 0; }

    /// For output about several rooms. Across rooms, only tickets of one kind open in order, so it has the
    /// latest of each.
    struct Tickets {
        Ticket forKeys = 0;
        Ticket forChanges = 0;

        void add(Ticket ticket) {
            Ticket& kept = isForKeys(ticket) ? forKeys : forChanges;
            kept = std::max(kept, ticket);
        }
    };

    /// One that is not open; 0 if both are.
    [[nodiscard]] Ticket shutAmong(Tickets tickets) const {
        if (!isOpen(tickets.forChanges)) {
            return tickets.forChanges;
        }
        return isOpen(tickets.forKeys) ? 0 : tickets.forKeys;
    }
    /// Nothing is waiting to be saved.
    [[nodiscard]] bool isOpen() const { return isOpen(lastKey_) && lastChange_ <= saved_; }
    /// Output that is about that ticket's changes may go at once.
    [[nodiscard]] bool isOpen(Ticket ticket) const {
        return isForKeys(ticket) ? ticket <= std::max(logged_, saved_)
                                 : ticket <= saved_ && !refused_.contains(ticket);
    }
    /// For the changes since the last call, which are saved together or not at all.
    [[nodiscard]] Ticket takeTicket() { return std::exchange(untaken_, 0); }
    /// For the host: what is damaged, and how to recover. Empty while no damage is known.
    [[nodiscard]] const std::string& damage() const { return damage_; }
    /// Why transactions fail, while they do.
    [[nodiscard]] const std::optional<Refusal>& failure() const { return failure_; }
    /// For a ticket that is not open. The waiter is never called from in here.
    void hold(std::shared_ptr<Waiter> waiter, Ticket ticket);
    /// Does nothing if the changes are refused.
    void whenSaved(Ticket ticket, std::function<void()> action);
    /// Calls `next` at the first news of the changes: with null if they are saved, which may be at once, or
    /// else with why they are delayed or refused.
    void whenTried(Ticket ticket, std::function<void(const Refusal*)> next);
    /// Starts saving the changes so far, and serves a few dozen waiters. Keys alone are usually saved, and
    /// their waiters released, at once.
    void commit();
    /// Some waiters' turn has come, and `commit` has yet to serve them.
    [[nodiscard]] bool isBehind() const;

    // For the store.
    [[nodiscard]] Ticket latest() const { return std::max(lastKey_, lastChange_); }
    [[nodiscard]] Ticket latestChange() const { return lastChange_; }
    [[nodiscard]] Ticket untaken() const { return untaken_; }
    /// A key that either the key log or a transaction can save.
    void noteKey();
    /// A change that only a transaction can save.
    Ticket noteChange();
    /// Something more that is saved under an earlier change's ticket.
    void noteAddition(Ticket ticket);
    /// Every key so far is saved.
    void noteLogged() { logged_ = lastKey_; }
    /// Everything up to that ticket is saved, or has been refused.
    void noteSaved(Ticket ticket);
    void noteRefused(Ticket ticket) { refused_.insert(ticket); }
    /// No transaction will ever work again.
    void refuseTheRest();
    void setFailure(const std::optional<Refusal>& failure);
    /// Only the first report counts.
    void noteDamage(std::string report);

private:
    struct Held {
        Ticket ticket = 0;
        std::shared_ptr<Waiter> waiter;
    };
    /// In the order of their tickets, so those whose turn has come are first.
    using Queue = std::deque<Held>;

    struct Line {
        Queue untold;
        /// Of a failure.
        Queue told;
    };

    static void enqueue(Queue& queue, Held held);
    /// The first one's changes are saved or refused.
    [[nodiscard]] bool hasDue(const Queue& queue) const;
    void askForCommit();
    void serve();
    void serve(Line& line, int most);

    std::function<void()> startCommit_;
    Listener listener_;
    Ticket lastKey_ = 0;
    Ticket lastChange_ = 0;
    Ticket untaken_ = 0;
    Ticket logged_ = 0;
    Ticket saved_ = 0;
    std::set<Ticket> refused_;
    bool hasChanges_ = false;
    bool refusesTheRest_ = false;
    Line forKeys_;
    Line forChanges_;
    Line forNever_;
    std::optional<Refusal> failure_;
    std::string damage_;
};

}  // namespace warren::storage
