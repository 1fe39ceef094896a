#include "server/app/pars.hpp"

#include <utility>

#include "server/game/kind.hpp"

namespace warren::app {

const Pars::Levels* Pars::of(const GamePointer& game, const Session& asker) {
    // Time is charged only once it has been used, so opening every game must not queue them all.
    constexpr std::size_t kMostSearchesOfPayer = 32;
    if (const auto found = known_.find(game); found != known_.end()) {
        return &found->second;
    }
    if (!searches_.contains(game) && budgets_->mayUseSolver(asker)) {
        const auto own = searchesByPayer_.find(asker.payer());
        if (own == searchesByPayer_.end() || own->second < kMostSearchesOfPayer) {
            start(game, asker);
        }
    }
    if (const auto search = searches_.find(game); search != searches_.end()) {
        search->second.askers.insert(asker.player().id);
    }
    return nullptr;
}

// A session waits for one at a time, so the limit on connections bounds these searches.
void Pars::whenKnown(const GamePointer& game, Session& session, const std::function<void()>& next) {
    if (known_.contains(game)) {
        next();
        return;
    }
    budgets_->whenSolverIsFree(session, [this, game, &session, next] {
        if (known_.contains(game)) {
            next();
            return;
        }
        if (!searches_.contains(game)) {
            start(game, session);
        }
        searches_[game].waiting.push_back(
            session.await<bool>([next](bool /*isKnown*/) { next(); }, Session::Wait::Solver));
    });
}

void Pars::start(const GamePointer& game, const Session& asker) {
    static constexpr std::chrono::seconds kTimeForPar{2};
    const auto solve = [game](const std::stop_token& stop) {
        game::SearchBudget budget{kTimeForPar, stop};
        Levels levels = solveGame(*game, budget);
        for (game::Solution& level : levels) {
            level = {level.verdict, {}, level.cost, level.lowerBound, {}};
        }
        return levels;
    };
    const auto finish = [this, game, payer = asker.payer()](Result<Levels> levels) {
        if (--searchesByPayer_[payer] == 0) {
            searchesByPayer_.erase(payer);
        }
        remember(game, levels.refusal() == nullptr ? levels.take() : Levels{});
    };
    searches_[game];
    ++searchesByPayer_[asker.payer()];
    worker_->compute<Levels>(Worker::Lane::Advice, budgets_->solverJobOf(asker), solve,
                             {jobsCancelled_, finish});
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
