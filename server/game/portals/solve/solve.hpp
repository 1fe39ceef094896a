#pragma once

#include <vector>

#include "server/game/portals/rules.hpp"
#include "server/game/solve/effort.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game::portals {

/// The fewest moves that clear the level from here.
[[nodiscard]] Solution solveLevel(const Attempt& attempt, const Pose& pose, Effort& effort);

/// Each level from its start.
[[nodiscard]] std::vector<Solution> solveCampaign(const Campaign& campaign, Effort& effort);

}  // namespace warren::game::portals
