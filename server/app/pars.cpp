#include "server/app/pars.hpp"

#include <utility>

#include "server/game/kind.hpp"

namespace warren::app {

const Pars::Levels* Pars::of(const GamePointer& game, const Session& asker) {
    if (const auto found = known_.find(game); found != known_.end()) {
        return &found->second;
    }
    if (budgets_->mayUseSolver(asker) && request(game, asker)) {
        searches_[game].askers.insert(asker.player().id);
    }
    return nullptr;
}

void Pars::whenKnown(const GamePointer& game, Session& session, const std::function<void()>& next) {
    if (known_.contains(game)) {
        next();
    } else if (budgets_->mayUseSolver(session) && request(game, session)) {
        const auto goOn = [next](bool /*isKnown*/) { next(); };
        searches_[game].waiting.push_back(session.await<bool>(goOn, Session::Wait::Solver));
    } else {
        budgets_->awaitSolver(session, [this, game, &session, next] { whenKnown(game, session, next); });
    }
}

bool Pars::request(const GamePointer& game, const Session& asker) {
    static constexpr std::chrono::seconds kTimeForPar{2};
    // Time is charged only once it has been used, so opening every game must not queue them all.
    constexpr std::size_t kMostJobsOfPayer = 32;
    const std::string& payer = asker.payer();
    if (const auto search = searches_.find(game);
        search != searches_.end() && search->second.payers.contains(payer)) {
        return true;
    }
    if (jobsByPayer_[payer] == kMostJobsOfPayer) {
        return false;
    }
    ++jobsByPayer_[payer];
    Search& search = searches_[game];
    search.payers.insert(payer);
    const auto solve = [game,
                        isTaken = search.isTaken](const std::stop_token& stop) -> std::optional<Levels> {
        if (isTaken->test_and_set()) {
            return std::nullopt;
        }
        game::SearchBudget budget{kTimeForPar, stop};
        Levels levels = solveGame(*game, budget);
        for (game::Solution& level : levels) {
            level = {level.verdict, {}, level.cost, level.lowerBound, {}};
        }
        return levels;
    };
    const auto done = [this, game, payer](Result<std::optional<Levels>> result) {
        finish(game, payer, std::move(result));
    };
    worker_->compute<std::optional<Levels>>(Worker::Lane::Advice, budgets_->solverJobOf(asker), solve,
                                            {jobsCancelled_, done});
    return true;
}

void Pars::finish(const GamePointer& game, const std::string& payer, Result<std::optional<Levels>> result) {
    if (--jobsByPayer_[payer] == 0) {
        jobsByPayer_.erase(payer);
    }
    if (std::optional<Levels> levels = result.refusal() == nullptr ? result.take() : Levels{}) {
        remember(game, std::move(*levels));
    }
}

void Pars::remember(const GamePointer& game, Levels levels) {
    if (known_.size() >= sweepAt_) {
        std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
        sweepAt_ = (2 * known_.size()) + 1;
    }
    levels.resize(game->description().levels);
    known_[game] = std::move(levels);

    const auto search = searches_.extract(game);
    for (const Callback<bool>& done : search.mapped().waiting) {
        telling_.add([done] { done(true); });
    }
    for (const PlayerId asker : search.mapped().askers) {
        telling_.add([this, asker] {
            if (const Session* session = directory_->sessionOf(asker)) {
                session->observer().detailsChanged();
            }
        });
    }
    telling_.run();
}

}  // namespace warren::app
