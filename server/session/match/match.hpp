#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/game/game.hpp"
#include "server/session/match/mode.hpp"

namespace warren::session {

using game::kSeats;
using game::Seat;
/// Since the game started.
using GameTime = std::chrono::milliseconds;

struct Event {
    /// `Assist` is a hint, or the taking over of a replay: it changes nothing, but the run is unranked.
    enum class Kind : std::uint8_t { Act, Undo, Join, Leave, Tick, Abandon, Assist };

    GameTime time{};
    Kind kind = Kind::Tick;
    std::uint8_t seat = 0;
    game::Action action = game::Action::Unknown;

    /// A player asked for it, and waits for the answer.
    [[nodiscard]] bool isPlayers() const { return kind == Kind::Act || kind == Kind::Undo; }
};

/// A sentence about some seats, whose names are the room's business: "ada and bo" "eat" "cy".
struct News {
    std::vector<Seat> subjects;
    std::string text;
    std::optional<Seat> object;
};

struct Effect {
    game::Response response;
    std::vector<News> news;
    /// The player's step was blocked, or all were moved elsewhere: any plans are out of date.
    bool upsetsPlan = false;
    bool upsetsAllPlans = false;
};

enum class State : std::uint8_t { Ready, Playing, Powered, Dead, Finished, Out, Left };

[[nodiscard]] constexpr std::string_view nameOf(State state) {
    return std::array<std::string_view, 7>{"ready", "playing", "powered", "dead", "finished", "out", "left"}
        .at(static_cast<std::size_t>(state));
}

struct Standing {
    int score = 0;
    State state = State::Playing;

    [[nodiscard]] bool canMove() const { return state == State::Playing || state == State::Powered; }
};

struct Placing {
    Seat seat = 0;
    /// From 1; 0 for none.
    int place = 0;
    std::string detail;
};

struct Results {
    News headline;
    std::vector<Placing> placings;
};

class SoloMatch;

/// One game under one mode's rules. Its state follows from its first players and its events alone, so
/// that they replay exactly.
class Match : public Interface {
public:
    /// In order of time. After the end, only a solo game takes more.
    virtual Effect apply(const Event& event) = 0;
    /// When it wants a `Tick`.
    [[nodiscard]] virtual std::optional<GameTime> nextTick() const { return std::nullopt; }
    [[nodiscard]] virtual bool isOver() const = 0;

    /// All who have been in it, in order. The functions below take only these.
    [[nodiscard]] virtual std::vector<Seat> players() const = 0;
    [[nodiscard]] virtual Standing standing(Seat seat) const = 0;
    /// Sets the header, grid and focus, with the other players drawn in.
    virtual void draw(Frame& frame, Seat viewpoint) const = 0;
    /// Null where no computer plays.
    [[nodiscard]] virtual game::BotPlanner planner(Seat /*seat*/, game::Skill /*skill*/) const {
        return nullptr;
    }

    /// Once it is over.
    [[nodiscard]] virtual Results results() const = 0;
    [[nodiscard]] virtual SoloMatch* asSolo() { return nullptr; }
};

/// The game must outlive it. Throws `Refusal` if these players cannot play it that way.
[[nodiscard]] std::unique_ptr<Match> startMatch(const game::Game& game, Mode mode,
                                                const std::vector<Seat>& players);

/// `wanted` if that player is in the game, or else another who is.
[[nodiscard]] Seat viewpointIn(const Match& match, Seat wanted);

[[nodiscard]] bool canBePlayedAs(const game::Game& game, Mode mode);

[[nodiscard]] constexpr char digitOf(Seat seat) {
    return static_cast<char>('1' + seat);
}

[[nodiscard]] Style styleOf(Seat seat);

}  // namespace warren::session
