#pragma once

#include "server/game/orbs/solve/shortest.hpp"

namespace warren::game::orbs {

/// As `findShortest`, for a board with too many items for an exact estimate. Its walk is the shortest only
/// where the bound says so.
///
/// That search takes an orb to open all that is in its reach, and one that really opens only this way or
/// that leaves it a gap that it cannot close. So the orb that opens the most gets a search for each way to
/// spend it, in which the enemies that it leaves are walls. Every walk fits one of these cases.
[[nodiscard]] Shortest findShortestByCases(const Maze& maze, Spot start, int power, int limit,
                                           SearchBudget& budget);

}  // namespace warren::game::orbs
