#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "server/game/kind.hpp"
#include "server/match/mode.hpp"

namespace warren::match {

enum class State : std::uint8_t { Ready, Playing, Powered, Dead, Finished, Out, Left };

struct Standing {
    int score = 0;
    State state = State::Playing;

    [[nodiscard]] bool canMove() const { return state == State::Playing || state == State::Powered; }
};

struct Placing {
    struct Finish {
        GameTime time{};
        long long moves = 0;
    };

    Seat seat = 0;
    /// From 1; 0 for none.
    int place = 0;
    bool hasLeft = false;
    /// Where the mode counts points.
    std::optional<int> points;
    /// For a racer who got to the end.
    std::optional<Finish> finish;
};

enum class Ending : std::uint8_t { Won, Lost, Quit, OutOfKeys, TeamWon, TeamLost, RaceWon, NobodyFinished };

struct Results {
    Ending ending = Ending::Won;
    /// Who it is about: the winners, or the solo player.
    std::vector<Seat> seats;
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
    [[nodiscard]] virtual game::PlayerState playerState(Seat seat) const = 0;
    /// Of the world that this seat plays in.
    [[nodiscard]] virtual game::Snapshot snapshot(Seat seat) const = 0;
    /// Sets the header, grid and focus, with the other players drawn in.
    virtual void draw(Frame& frame, Seat viewpoint, game::Camera camera) const = 0;
    /// Null where no computer plays.
    [[nodiscard]] virtual game::BotPlanner planner(Seat /*seat*/, game::Skill /*skill*/) const {
        return nullptr;
    }

    /// Once it is over, or a racer has finished.
    [[nodiscard]] virtual Results results() const = 0;
    [[nodiscard]] virtual SoloMatch* asSolo() { return nullptr; }

    /// For a racer, it is settled before the others have finished.
    [[nodiscard]] game::Outcome outcomeFor(Seat seat) const;

    /// `wanted` if that player is in the game, or else another who is.
    [[nodiscard]] Seat viewpoint(Seat wanted) const;
};

// For `startMatch`, which knows which mode has which.
[[nodiscard]] std::unique_ptr<Match> startRace(const game::Game& game, const std::vector<Seat>& seats);
[[nodiscard]] std::unique_ptr<Match> startShared(const game::Game& game, Mode mode,
                                                 const std::vector<Seat>& seats);

[[nodiscard]] constexpr Style styleOf(Seat seat) {
    constexpr std::array kColours{Style::Magenta, Style::Cyan, Style::White, Style::Blue,
                                  Style::Yellow,  Style::Red,  Style::Green, Style::Plain};
    return kColours.at(seat) | Style::Bold;
}

}  // namespace warren::match
