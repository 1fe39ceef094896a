#pragma once

#include <string>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/match/mode.hpp"

namespace warren::match {

/// Goes up whenever the same events would lead to another game.
constexpr std::size_t kRulesVersion = 1;

/// What a room plays, which never changes.
struct Setup {
    game::NamedGame game;
    Mode mode = Mode::Solo;
    bool isPrivate = false;
    /// For a daily puzzle, its day; otherwise empty.
    std::string day{};

    /// A daily puzzle is unlisted too, since a watcher would learn how to solve it.
    [[nodiscard]] bool isUnlisted() const { return isPrivate || !day.empty(); }
};

/// All that it takes to play a game again.
struct RunRecord {
    game::NamedGame game;
    Mode mode = Mode::Solo;
    std::vector<Seat> firstPlayers;
    /// By seat, including those who have left.
    std::vector<std::string> names;
    std::vector<Event> events;
};

/// Where a winning run stands among each name's best.
struct Rank {
    /// From 1.
    long long place = 1;
    long long among = 1;
    /// False if the name already had a score as good. `place` is then that score's.
    bool isNamesBest = true;
};

}  // namespace warren::match
