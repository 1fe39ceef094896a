#pragma once

#include <optional>
#include <vector>

#include "server/game/orbs/solve/maze.hpp"

namespace warren::game::orbs {

/// Going to an orb, and the steps taken on its power.
struct Burst {
    Spot orb = 0;
    Walk walk;
};

/// A use of the orbs after which every item can be walked to.
struct Plan {
    /// Must come first: it uses the power that the player has, or leaves a start that cannot be passed again.
    Walk opening;
    std::vector<Burst> bursts;
};

/// Decides whether a board can be won, and ignores how long that takes. A step can always be taken back,
/// so all that matters is which enemies each orb eats. Nothing means that it cannot be won, unless `budget`
/// ran out.
[[nodiscard]] std::optional<Plan> findPlan(const Maze& maze, Spot start, int power, SearchBudget& budget);

}  // namespace warren::game::orbs
