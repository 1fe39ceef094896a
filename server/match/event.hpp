#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "server/game/shared_world.hpp"

namespace warren::match {

using game::kSeats;
using game::Seat;
/// Since the game started.
using GameTime = std::chrono::milliseconds;

/// What goes into a match. A run is a list of these.
struct Event {
    /// `Assist` is a hint, or the taking over of a replay: it changes nothing, but the run is unranked.
    enum class Kind : std::uint8_t { Act, Undo, Join, Leave, Tick, Abandon, Assist };

    GameTime time{};
    Kind kind = Kind::Tick;
    std::uint8_t seat = 0;
    game::Action action = game::Action::Unknown;

    /// A player pressed a key for it, and waits for the answer.
    [[nodiscard]] bool isKey() const { return kind == Kind::Act || kind == Kind::Undo; }
};

/// Something that everyone in the room is told.
struct News {
    enum class Kind : std::uint8_t {
        Died,
        /// `number` is the victim's seat.
        Ate,
        /// `number` is the level, from 1.
        ClearedLevel,
        WentOut,
        /// `number` is the place.
        Finished,
        /// Finished first, which gives the others a minute.
        StartedLastMinute,
        // The rest are about no seat.
        /// `number` is the seconds left; 0 starts the race.
        Countdown,
        RaceEndsSoon,
        StalemateSoon,
        Stalemate,
        // These come from the run's clock, and not from its events.
        /// As `Countdown`, before the first event.
        LeadIn,
        IdleSoon,
        Idle,
    };

    Kind kind = Kind::Died;
    Seat seat = 0;
    std::size_t number = 0;

    friend bool operator==(const News&, const News&) = default;
};

/// What a transcript shows for an event. With other players it is always `Frame`.
enum class Feedback : std::uint8_t { Frame, Nothing, Ignored, Won, Lost, Quit, OutOfKeys };

/// What came of an event.
struct Effect {
    /// False if the picture is as it was.
    bool changed = true;
    Feedback feedback = Feedback::Frame;
    /// The final score, where the feedback is an ending.
    int score = 0;
    std::vector<News> news{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// The player's step was blocked, so a computer player's plan is out of date.
    bool upsetsPlan = false;
    /// Someone died or the level changed, so all plans are.
    bool upsetsAllPlans = false;
    /// In a solo game, the moves of a level that it has cleared, if another follows; otherwise 0.
    long long levelMoves = 0;
};

/// An event that has been applied.
struct Step {
    Event event;
    GameTime sinceLast{};
    Effect effect;
    /// The match is over after it.
    bool isOver = false;
};

[[nodiscard]] constexpr char digitOf(Seat seat) {
    return static_cast<char>('1' + seat);
}

}  // namespace warren::match
