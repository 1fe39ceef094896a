#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/bots/boards.hpp"
#include "client/bots/bot_process.hpp"
#include "client/bots/schedule.hpp"
#include "server/match/final_scores.hpp"

namespace warren::client {

/// Someone in a tournament.
struct Entrant {
    std::string name;
    /// A shell command, or one of the computer players.
    std::variant<std::string, game::Skill> player;
};

/// One game that is to be played.
struct Fixture {
    /// From 1.
    std::size_t round = 1;
    const Board* board = nullptr;
    match::Mode mode = match::Mode::Solo;
    Table table;
    /// In the first tick. In each later one, the next seat is first.
    match::Seat firstToMove = 0;
    /// For the bots' own random choices.
    std::uint64_t seed = 0;
};

struct SeatResult {
    match::FinalScore score;
    /// Turns and bumps too, each of which takes a tick.
    long long keys = 0;
    /// In the unit of par; in versus and for a racer who did not finish, the keys.
    long long moves = 0;
    std::optional<Forfeit> forfeit;
    /// It was still playing when the game reached its limit of ticks.
    bool wasStopped = false;
    std::string errors;
};

struct GameResult {
    match::RunRecord record;
    std::vector<SeatResult> seats;
};

/// Plays it to its end, as fast as the players answer. A tick stands for the server's pace.
[[nodiscard]] GameResult playFixture(const Fixture& fixture, const std::vector<Entrant>& entrants,
                                     TimeLimit timeLimit);

}  // namespace warren::client
