#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "server/session/hub.hpp"
#include "server/session/match/match.hpp"

namespace warren::session {

/// Where a key came from, which decides what happens to it when keys come faster than the pace.
enum class Keyboard : std::uint8_t {
    /// Each waits for its turn. The sender offers no more until it has had it.
    Line,
    /// A few different ones wait; repeats are dropped, so that a held key stops when it is released.
    FullScreen,
};

/// A match against the clock: turns keys, timers and computer players into its events.
class Run {
public:
    static constexpr GameTime kPace{100};
    /// A run is stopped here, so that a flood of keys cannot fill the memory or the disk.
    static constexpr std::size_t kMostEvents = 250'000;

    /// `listener` hears each event after it has been applied. It must not call back into the run.
    using Listener = std::function<void(const Event&, const Effect&)>;

    /// Throws as `startMatch` does.
    Run(Hub& hub, std::string id, std::shared_ptr<const game::Game> game, Mode mode,
        std::vector<Seat> players, Listener listener);

    /// Goes on from these events, at `elapsed` or the time of the last, whichever is later.
    /// Throws `Refusal` if they are damaged.
    void restore(const RunRecord& record, Duration elapsed);
    /// For restored events that this run's id does not have yet.
    void saveAll(const std::vector<Event>& events) const;

    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] Match& match() const { return *match_; }
    [[nodiscard]] const std::vector<Seat>& firstPlayers() const { return firstPlayers_; }
    /// Empty for a solo game, whose events are only in the store.
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }

    void submit(Seat seat, game::Action action, Keyboard keyboard);
    void undo();
    void noteAssistance();
    void abandon();
    [[nodiscard]] bool hasQueued(Seat seat) const;
    void forgetQueued(Seat seat);

    /// With a skill, the computer plays that seat.
    void setSkill(Seat seat, std::optional<game::Skill> skill);
    /// A ghost plays that seat: these keys, no sooner than their times after the countdown.
    void setScript(Seat seat, std::vector<Event> keys);
    void join(Seat seat, std::optional<game::Skill> skill);
    void leave(Seat seat);
    /// While no player is connected, the clock of a game with others stands still.
    void setAttended(bool attended);

private:
    /// The keys that one seat has yet to play.
    struct Hand {
        game::Route queued;
        GameTime nextKey{};
        std::optional<game::Skill> skill;
        Task thinking;
        /// A ghost's keys to come, the next one last.
        std::vector<Event> script;
    };

    [[nodiscard]] GameTime now() const;
    void advance();
    void tickUpTo(GameTime time);
    /// When the hand next has something to do.
    [[nodiscard]] std::optional<GameTime> dueOf(Seat seat, const Hand& hand) const;
    void play(Seat seat, Hand& hand, GameTime time);
    void think(Seat seat, Hand& hand);
    void apply(const Event& event);

    Hub* hub_;
    std::string id_;
    std::shared_ptr<const game::Game> game_;
    Mode mode_;
    std::vector<Seat> firstPlayers_;
    Listener listener_;
    std::unique_ptr<Match> match_;
    std::vector<Event> events_;
    std::size_t eventCount_ = 0;
    GameTime lastEventTime_{};
    std::map<Seat, Hand> hands_;
    Time started_;
    Alarm alarm_;
    std::optional<Time> pausedAt_;
};

}  // namespace warren::session
