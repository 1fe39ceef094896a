#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/progress_line.hpp"
#include "client/commands/support.hpp"
#include "common/standard_streams.hpp"
#include "server/game/kind.hpp"

namespace warren::client {
namespace {

constexpr std::size_t kMostObstaclesShown = 5;

void printKeys(const game::Route& route, const game::Controls& controls) {
    // In batches, since a route across huge segments may have a billion keys.
    constexpr long long kBatch = 64 << 10;
    std::string keys;
    for (const game::Stretch& stretch : route) {
        for (long long left = stretch.count; left > 0; left -= kBatch) {
            keys.append(static_cast<std::size_t>(std::min(left, kBatch)),
                        controls.bindingOf(stretch.action).key);
            if (std::ssize(keys) >= kBatch) {
                writeStandardOutput(keys);
                keys.clear();
            }
        }
    }
    writeStandardOutput(keys + '\n');
}

}  // namespace

ExitStatus solve(const SolveOptions& options) {
    const std::shared_ptr<const game::Game> game = findGame(options.game).game;
    ProgressLine progress{options.timeLimit};
    const std::vector<game::Solution> levels = solveGame(*game, progress.budget());
    progress.erase();

    const game::Solution total = totalOf(levels);
    for (std::size_t i = 0; total.wins() && i < levels.size(); ++i) {
        printKeys(levels[i].route, game->controls());
    }
    const std::string_view unit = game->kind().unit;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (std::size_t j = 0; j < std::min(levels[i].obstacles.size(), kMostObstaclesShown); ++j) {
            std::cerr << describe(levels[i].obstacles[j]) << '\n';
        }
        if (levels.size() > 1) {
            std::cerr << fmt::format("level {}: {}\n", i + 1, describe(levels[i], unit));
        }
    }
    std::cerr << (levels.size() > 1 ? "in all: " : "") << describe(total, unit) << '\n';
    if (total.wins()) {
        return ExitStatus::Done;
    }
    return total.isProven() ? ExitStatus::Failed : ExitStatus::GaveUp;
}

}  // namespace warren::client
