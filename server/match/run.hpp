#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "server/match/final_scores.hpp"
#include "server/match/last_attempt.hpp"
#include "server/match/match.hpp"
#include "server/match/records.hpp"
#include "server/match/solo_match.hpp"
#include "server/match/start_match.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/work_budget.hpp"
#include "server/runtime/worker.hpp"

namespace warren::match {

/// Where a key came from, which decides what happens to it when keys come faster than the pace.
enum class Keyboard : std::uint8_t {
    /// Each waits for its turn. The sender offers no more until it has had it.
    Line,
    /// A few different ones wait; repeats are dropped, so that a held key stops when it is released.
    FullScreen,
};

using Steps = std::vector<Step>;

/// How long a computer player that has found no route waits before it looks again.
constexpr GameTime kRestWhenStuck{700};

struct RunContext {
    Alarms* alarms = nullptr;
    /// Computer players plan on it.
    Worker* worker = nullptr;
    /// False where nothing is saved. A solo run then takes up no space, and so has no limit of keys.
    bool isSaved = true;
    /// Each sponsor's share of that worker. Null for no limit.
    WorkBudget* planning = nullptr;
};

/// A match that is being played. It turns keys, timers and computer players into events, and returns those
/// that it has applied.
class Run {
public:
    /// So that a flood cannot fill the memory or the disk. A solo run is stopped here. In other modes it is
    /// each seat's limit, and whoever reaches it must leave.
    static constexpr std::uint32_t kMostKeys = 250'000;
    /// Latecomers bring keys of their own, so after this many events none may come. That keeps every run
    /// within a run file's size.
    static constexpr std::size_t kMostEventsBeforeJoin = 750'000;

    /// The record is without its events. The clock starts at `elapsed`, or at the last event if that is
    /// later. `onDue` must call `advance`.
    Run(const RunContext& context, std::string id, RunRecord record, Progress progress, Duration elapsed,
        std::function<void()> onDue);

    [[nodiscard]] const std::string& id() const { return id_; }
    /// Without its events, which only the store keeps.
    [[nodiscard]] const RunRecord& record() const { return record_; }
    [[nodiscard]] const Match& match() const { return *progress_.match; }
    /// Null in the other modes.
    [[nodiscard]] const SoloMatch* solo() const { return solo_; }
    [[nodiscard]] bool isOver() const { return isOver_; }
    [[nodiscard]] GameTime lastEventTime() const { return progress_.lastEventTime; }
    [[nodiscard]] std::uint32_t keysOf(Seat seat) const { return progress_.keys.at(seat); }
    /// Nobody can move yet, though the match does not know that.
    [[nodiscard]] bool isInLeadIn() const { return leadIn_ >= 0; }
    /// Once it is over.
    [[nodiscard]] std::vector<FinalScore> finalScores() const {
        return finalScoresOf(record_, *progress_.match, lastEventTime());
    }
    [[nodiscard]] bool hasKeysLeft(Seat seat) const { return progress_.keys.at(seat) < kMostKeys; }
    [[nodiscard]] bool isTooLongToJoin() const { return progress_.events >= kMostEventsBeforeJoin; }
    [[nodiscard]] bool hasQueued(Seat seat) const;

    [[nodiscard]] Steps submit(Seat seat, game::Action action, Keyboard keyboard);
    /// For an event that takes effect at once: `Undo`, `Assist`, `Join` or `Abandon`.
    [[nodiscard]] Steps applyNow(Event::Kind kind, Seat seat = 0);
    [[nodiscard]] Steps leave(Seat seat);
    /// Plays the timers, queued keys and computer players that are due.
    [[nodiscard]] Steps advance();

    /// The latest that its clock has had to say since the last call.
    [[nodiscard]] std::optional<News> takeNews();

    void setName(Seat seat, const std::string& name) { record_.names.at(seat) = name; }
    /// For a solo game.
    void advise(const game::Solution& solution) { solo_->advise(solution); }
    void forgetQueued(Seat seat);
    void setBot(Seat seat, game::Skill skill);
    /// A ghost plays that seat: these keys, no sooner than their times after the countdown.
    void setScript(Seat seat, Script keys);
    /// The address whose share of the worker the computer players use.
    [[nodiscard]] const std::string& sponsor() const { return sponsor_; }
    void setSponsor(const std::string& address) { sponsor_ = address; }
    /// True once, when a computer player has first had to wait for that share.
    [[nodiscard]] bool takeSlowedNotice();
    /// For good: nothing more becomes due.
    void halt();
    /// While no player is connected, the clock of a real-time game stands still.
    void setAttended(bool attended);

private:
    /// The keys that one seat has yet to play.
    struct SeatInput {
        game::Route queued;
        GameTime nextKey{};
        std::optional<game::Skill> skill;
        Task planning;
        /// Null unless it is a ghost.
        Script script;
    };
    enum class Slowed : std::uint8_t { Never, Untold, Told };

    [[nodiscard]] const ModeRules& rules() const { return rulesOf(record_.mode); }
    [[nodiscard]] BotTiming timingOf(game::Skill skill) const {
        return rules().bots.at(static_cast<std::size_t>(skill));
    }
    [[nodiscard]] GameTime now() const;
    void advance(Steps& steps);
    /// False until the lead-in is over.
    bool countDown(GameTime time);
    /// When to warn of idleness, or to stop for it.
    [[nodiscard]] std::optional<GameTime> idleDeadline() const;
    void stopIfIdle(GameTime time, Steps& steps);
    void tickUpTo(GameTime time, Steps& steps);
    /// When that seat next has something to do.
    [[nodiscard]] std::optional<GameTime> dueOf(Seat seat, const SeatInput& input) const;
    /// Null for a seat that is no ghost, or has played all its keys.
    [[nodiscard]] const Event* nextScripted(Seat seat, const SeatInput& input) const;
    void play(Seat seat, SeatInput& input, GameTime time, Steps& steps);
    void plan(Seat seat, SeatInput& input, game::Skill skill);
    void apply(const Event& event, Steps& steps);

    const RunContext* context_;
    std::string id_;
    // Before the match, which refers to the record's game.
    RunRecord record_;
    Progress progress_;
    SoloMatch* solo_;
    bool isOver_;
    Slowed slowed_ = Slowed::Never;
    bool warnedOfIdleness_ = false;
    std::optional<News::Kind> news_;
    /// The next number to call out; below 0 once the clock has started.
    std::int16_t leadIn_;
    Time started_;
    std::map<Seat, SeatInput> inputs_;
    std::optional<Time> pausedAt_;
    Alarm alarm_;
    std::string sponsor_;
};

}  // namespace warren::match
