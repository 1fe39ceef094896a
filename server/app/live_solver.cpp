#include "server/app/live_solver.hpp"

namespace warren::app {

void LiveSolver::solve(game::SharedDraft draft, std::size_t level) {
    const bool isKnown =
        draft_ && level == level_ && (draft == draft_ || draft->hasSameAnalysis(*draft_, level));
    draft_ = std::move(draft);
    if (isKnown) {
        return;
    }
    level_ = level;
    analysis_.reset();
    isThinking_ = draft_->hasItem(level);
    search_.request_stop();
    search();
}

// A short search comes first, so that a hard level soon shows the best that is known.
void LiveSolver::search() {
    using namespace std::chrono_literals;
    if (!isThinking_ || job_.isRunning()) {
        return;
    }
    if (const Duration wait = budget_->waitOf(payer_); wait > Duration{}) {
        rest_.setFor(alarms_->now() + wait);
        return;
    }
    search_ = {};
    const auto work = [draft = draft_, level = level_, time = analysis_ ? 3000ms : 300ms,
                       stop = search_.get_token()](const std::stop_token& /*cancelled*/) {
        game::SearchBudget budget{time, stop};
        return stop.stop_requested() ? nullptr
                                     : std::make_shared<const game::Analysis>(draft->analyse(level, budget));
    };
    job_.start(
        *worker_, Worker::Lane::Advice, work, [this](Answer answer) { finish(std::move(answer)); },
        budget_->ownerFor(payer_));
}

void LiveSolver::finish(Answer answer) {
    if (!search_.stop_requested()) {
        isThinking_ = answer && !analysis_ && !answer->solution.isProven();
        const auto merit = [](const Answer& each) {
            const game::Solution& found = each->solution;
            return std::tuple{found.isProven(), found.wins(), -found.cost};
        };
        if (answer && (!analysis_ || merit(answer) >= merit(analysis_))) {
            analysis_ = std::move(answer);
        }
        onAnswer_();
    }
    search();
}

}  // namespace warren::app
