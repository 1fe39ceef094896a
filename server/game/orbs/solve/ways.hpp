#pragma once

#include <vector>

#include "server/game/orbs/solve/landmarks.hpp"

namespace warren::game::orbs {

/// Distances between a board's landmarks as its orbs and enemies go, without a flood of the board for each.
/// Its size is the square of their number.
class Ways {
public:
    Ways(const Maze& maze, const std::vector<Landmark>& landmarks, SearchBudget& budget);

    /// To each landmark, and 0 for one out of reach. `gates` are the orbs and enemies that have gone.
    [[nodiscard]] std::vector<int> distancesFrom(std::size_t landmark, std::vector<std::size_t> gates) const;

private:
    /// By way of no orb or enemy.
    std::vector<std::vector<int>> direct_;
};

}  // namespace warren::game::orbs
