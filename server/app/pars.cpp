#include "server/app/pars.hpp"

namespace warren::app {

const std::vector<game::Solution>* Pars::of(const GamePointer& game) {
    static constexpr std::chrono::seconds kTimeForPar{2};
    if (const auto found = known_.find(game); found != known_.end()) {
        return &found->second;
    }
    if (!task_.isRunning()) {
        const auto solve = [game](const std::stop_token& stop) {
            game::SearchBudget budget{kTimeForPar, stop};
            return solveGame(*game, budget);
        };
        task_.start(*worker_, Worker::Lane::Advice, solve,
                    [this, game](std::vector<game::Solution> levels) { remember(game, std::move(levels)); });
    }
    return nullptr;
}

void Pars::whenKnown(const GamePointer& game, Callback<bool> done) {
    if (of(game) != nullptr) {
        done(true);
    } else {
        waiting_.emplace_back(game, std::move(done));
    }
}

void Pars::remember(const GamePointer& game, std::vector<game::Solution> levels) {
    levels.resize(game->description().levels);
    for (game::Solution& level : levels) {
        level = {level.verdict, {}, level.cost, level.lowerBound, {}};
    }
    std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
    known_[game] = std::move(levels);
    for (auto& [wanted, done] : std::exchange(waiting_, {})) {
        if (!done.cancelled.stop_requested()) {
            whenKnown(wanted, std::move(done));
        }
    }
    onKnown_();
}

}  // namespace warren::app
