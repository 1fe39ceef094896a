#pragma once

#include <vector>

#include "server/game/portals/rules.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game::portals {

/// The fewest moves that clear the level from here.
[[nodiscard]] Solution solveLevel(const Attempt& attempt, const Pose& pose, SearchBudget& budget);

/// Each level from its start.
[[nodiscard]] std::vector<Solution> solveCampaign(const Campaign& campaign, SearchBudget& budget);

}  // namespace warren::game::portals
