#pragma once

#include "server/game/orbs/rules.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game::orbs {

/// The fewest keys that win from here.
[[nodiscard]] Solution solveBoard(const Field& field, const Player& player, SearchBudget& budget);

}  // namespace warren::game::orbs
