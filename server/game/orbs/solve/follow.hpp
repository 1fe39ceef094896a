#pragma once

#include <optional>
#include <vector>

#include "server/game/orbs/solve/plan.hpp"

namespace warren::game::orbs {

/// Turns a plan into a winning walk. It makes for the first of `order` (items and the plan's orbs) that
/// it can reach; with no order, for the nearest. Nothing if `budget` runs out.
[[nodiscard]] std::optional<Walk> followPlan(const Maze& maze, Spot start, const Plan& plan,
                                             const std::vector<Spot>& order, SearchBudget& budget);

}  // namespace warren::game::orbs
