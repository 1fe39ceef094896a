#pragma once

#include "server/app/session.hpp"
#include "server/runtime/work_budget.hpp"

namespace warren::app {

/// Each address's share of what all use: the disk, the worker, and other people's attention. Whoever passes
/// one is slowed down, and told. docs/hosting.md has the figures, and what a class needs of each.
class Budgets {
public:
    explicit Budgets(Alarms& alarms);

    /// Calls `next` once the address can afford such a command, which is nearly always at once.
    void whenAffordable(Session& session, Spends spends, const std::function<void()>& next);
    /// The same, for storing that many events at once.
    void whenStorable(Session& session, std::size_t events, const std::function<void()>& next);
    /// Calls `next` once the address has some of the solver's time again, and never at once.
    void awaitSolver(Session& session, const std::function<void()>& next);

    /// Pauses the session's input, if it floods an address that has stored too much.
    void chargeKey(Session& session);
    void chargeEvents(const std::string& payer, std::size_t count);
    void chargeBytes(const Session& session, std::size_t bytes);
    /// For a generated game, which is stored with its run.
    void chargeNewGame(const Session& session);
    /// For a line that this many must read.
    void chargeLine(const Session& source, std::size_t readers);
    /// The same, for a host's starting of a game. That is what the room is for, so only the address is
    /// charged.
    void chargeStart(const Session& host, std::size_t readers);
    /// For taking up a solo game that was over, whose next end is stored and told again. It may pause the
    /// input.
    void chargeReopening(Session& session, std::size_t watchers);
    // Connecting again must not reset a visitor's own limits. So a newcomer takes over what anyone at their
    // address owed on leaving, or on reaching such a limit.
    void noteArrival(const Session& session);
    void passOnDebts(const Session& session);

    /// Before chat or a new name. Throws `Refusal` if the speaker or their address has said too much.
    void checkSpeaking(Session& speaker);

    /// Throws `Refusal` if the address has had too much of the solver's time.
    void checkSolver(const Session& session) const;
    [[nodiscard]] bool mayUseSolver(const Session& session) const {
        return solver_.waitOf(session.payer()) == Duration{};
    }
    // These have a job's time charged to the session's address.
    [[nodiscard]] Worker::Owner solverJobOf(const Session& session) {
        return solver_.ownerFor(session.payer());
    }
    [[nodiscard]] Worker::Owner replayJobOf(const Session& session) {
        return replays_.ownerFor(session.payer());
    }
    [[nodiscard]] WorkBudget& solving() { return solver_; }
    [[nodiscard]] WorkBudget& botPlanning() { return bots_; }

private:
    struct Delay {
        Duration time{};
        Slowed::Budget budget = Slowed::Budget::Storage;
    };

    /// Whether the session keeps to a person's pace, with this command. If so it does not wait for its
    /// address's storage and lines, so that a classmate's flood does not stop it. It is still counted.
    [[nodiscard]] bool takeModestTurn(Session& session) const;
    [[nodiscard]] Delay delayOf(Session& session, Spends spends);
    /// Tells the session, and returns when it may go on.
    [[nodiscard]] Time slowDown(Session& session, Delay delay);

    Alarms* alarms_;
    Throttle storage_;
    Throttle lines_;
    WorkBudget solver_{*alarms_};
    WorkBudget bots_{*alarms_};
    WorkBudget replays_{*alarms_};
    // These two are by player, so that one person does not use up the lines of a whole class.
    Throttle ownLines_;
    Throttle speaking_;
};

}  // namespace warren::app
