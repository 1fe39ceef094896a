#pragma once

#include "server/game/orbs/rules.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game::orbs {

/// The fewest keys that win from here.
[[nodiscard]] Solution solveBoard(const Field& field, const Player& player, SearchBudget& budget);

/// The same, where a win within `mostKeys` is known. It goes straight to the search for the best, which saves
/// most of the time.
[[nodiscard]] Solution solveWinnableBoard(const Field& field, const Player& player, long long mostKeys,
                                          SearchBudget& budget);

}  // namespace warren::game::orbs
