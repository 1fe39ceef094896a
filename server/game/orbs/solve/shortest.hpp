#pragma once

#include <optional>

#include "server/game/orbs/solve/estimate.hpp"

namespace warren::game::orbs {

struct Shortest {
    /// The shortest winning walk, if the search finished and found one below the limit.
    std::optional<Walk> walk;
    /// No winning walk is shorter. It equals the limit where none is below that.
    int lowerBound = 0;
};

/// Looks for the shortest winning walk among those shorter than `limit`.
///
/// Which enemies have been eaten makes far too many states, and often none of them matters. So the search
/// first lets an orb remove every enemy in its reach. Where the best such walk passes an enemy that it has
/// not really eaten, the search is run again with enemies tracked exactly: all of them if they fit in `Bits`,
/// and otherwise those that were passed. Each round gives a lower bound, and the first walk that is legal is
/// optimal.
[[nodiscard]] Shortest findShortest(const Maze& maze, Spot start, int power, int limit, Effort effort,
                                    SearchBudget& budget);

}  // namespace warren::game::orbs
