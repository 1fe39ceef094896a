#pragma once

#include <string>
#include <vector>

#include "server/game/load.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game {

struct CheckResult {
    /// Null if there are errors.
    std::shared_ptr<const Game> game;
    /// Errors and warnings, each with its line's text.
    std::vector<Problem> problems;
    /// For each level; empty if there are errors.
    std::vector<Solution> solutions;
};

/// Reads a game, and solves it to find what cannot be reached or won.
[[nodiscard]] CheckResult checkGame(const std::string& path, SearchBudget& budget,
                                    const FileSource& files = DiskFiles{});

}  // namespace warren::game
