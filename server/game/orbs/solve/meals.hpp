#pragma once

#include <vector>

#include "server/game/orbs/solve/maze.hpp"

namespace warren::game::orbs {

/// One way to spend some power.
struct Meal {
    /// Both sorted.
    std::vector<Spot> enemies;
    std::vector<Spot> orbsCrossed;
    Walk walk;
};

/// To eat more is never worse. Of equal meals the first is kept.
[[nodiscard]] std::vector<Meal> bestOf(std::vector<Meal> meals);

/// The best ones, each with its shortest walk. There is always one, if only the empty one.
[[nodiscard]] std::vector<Meal> mealsFrom(const Maze& maze, Spot from, int power);

}  // namespace warren::game::orbs
