#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "common/interface.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::storage {

/// Holds output back until every change that was made before it has been saved. This is what makes "a key
/// whose frame was sent is saved" true, for sockets and for local play alike.
class CommitGate {
public:
    /// Counts the store's changes.
    using Version = std::uint64_t;
    /// Stands for some changes, which the output about them must wait for. A later one is greater, and 0
    /// waits for none.
    using Ticket = std::uint64_t;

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
        /// There are new changes, so `commit` should be called soon.
        std::function<void()> changed = [] {};
        /// Saving has begun to fail, or works again.
        std::function<void()> failureChanged = [] {};
        /// `damage` has something to say, for the first time.
        std::function<void()> damageFound = [] {};
    };

    /// `startCommit` has the store save its changes, and report with `noteSaved` or `setFailure`.
    explicit CommitGate(std::function<void()> startCommit) : startCommit_{std::move(startCommit)} {}

    void setListener(Listener listener) { listener_ = std::move(listener); }

    /// Everything is saved, so output may go at once.
    [[nodiscard]] bool isOpen() const { return saved_ == latest_; }
    /// The same, for output that is about that ticket's changes.
    [[nodiscard]] bool isOpen(Ticket /*ticket*/) const { return isOpen(); }
    /// For the changes since the last call.
    [[nodiscard]] Ticket takeTicket() const { return latest_; }
    /// For the host: what is damaged, and how to recover. Empty while no damage is known.
    [[nodiscard]] const std::string& damage() const { return damage_; }
    /// Why saving fails, while it does.
    [[nodiscard]] const std::optional<Refusal>& failure() const { return failure_; }
    /// For a gate that is not open. Waiters are released in the order they came.
    void hold(std::shared_ptr<Waiter> waiter);
    void hold(std::shared_ptr<Waiter> waiter, Ticket /*ticket*/) { hold(std::move(waiter)); }
    void whenSaved(std::function<void()> action);
    /// Starts saving the changes so far. Keys alone are usually saved, and their waiters released, at once.
    void commit();

    // For the store.
    [[nodiscard]] Version latest() const { return latest_; }
    void noteChange();
    void noteSaved(Version version);
    void setFailure(std::optional<Refusal> failure);

private:
    struct Held {
        Version version = 0;
        std::shared_ptr<Waiter> waiter;
    };

    std::function<void()> startCommit_;
    Listener listener_;
    Version latest_ = 0;
    Version committing_ = 0;
    Version saved_ = 0;
    std::deque<Held> held_;
    std::optional<Refusal> failure_;
    std::string damage_;
};

}  // namespace warren::storage
