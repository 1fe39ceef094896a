#include "server/session/pars.hpp"

namespace warren::session {
namespace {

constexpr std::chrono::seconds kTimeForPar{2};

}  // namespace

const std::vector<game::Solution>* Pars::of(const std::shared_ptr<const game::Game>& game) {
    if (const auto found = known_.find(game); found != known_.end()) {
        return &found->second;
    }
    if (!task_.isRunning()) {
        task_.start(
            *worker_, Worker::Lane::Advice,
            [game](const std::stop_token& stop) {
                game::SearchBudget budget{kTimeForPar, stop};
                return game->solve(budget);
            },
            [this, game](std::vector<game::Solution> levels) {
                levels.resize(game->description().levels);
                for (game::Solution& level : levels) {
                    level = {level.verdict, {}, level.cost, level.lowerBound, {}};
                }
                std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
                known_[game] = std::move(levels);
                onKnown_();
            });
    }
    return nullptr;
}

}  // namespace warren::session
