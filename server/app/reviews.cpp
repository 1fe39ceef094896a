#include "server/app/reviews.hpp"

#include "server/game/review/reviewer.hpp"
#include "server/match/last_attempt.hpp"
#include "server/match/start_match.hpp"

namespace warren::app {

/// Only one thread has it at a time.
struct Reviews::Work {
    ReplayedRun what;
    /// Its events become those of its last attempt.
    match::RunRecord run;
    std::unique_ptr<game::Reviewer> reviewer = nullptr;
    // Once it is done, and `what` has the review.
    std::size_t firstPosition = 0;
    std::unique_ptr<match::Match> atFirstPosition = nullptr;

    /// Returns how far it has come, in percent.
    int advance(const std::stop_token& stop) {
        if (!reviewer) {
            run.events = *lastAttemptOf(run);
            reviewer = std::make_unique<game::Reviewer>(run.game.game, match::actionsOf(run.events));
        }
        reviewer->workForAWhile(stop);
        const int percent = reviewer->percentDone();
        if (reviewer->isDone()) {
            what.review = std::make_shared<const game::Review>(std::exchange(reviewer, nullptr)->review());
            firstPosition = what.review->findings.empty() ? 0 : what.review->findings.front().keysBefore;
            atFirstPosition = replayed(run, firstPosition);
        }
        return percent;
    }
};

void Reviews::handle(Session& session, const ReviewRun& command) {
    budgets_->checkSolver(session);
    progress_->whenLoaded(session, [this, &session, command] {
        const std::string& last = session.solo() != nullptr ? session.room()->run()->id()
                                                            : progress_->of(session)->progress.lastRun;
        const std::string code = command.run.empty() ? last : codeIn(command.run);
        if (code.empty()) {
            throw Refusal{Reason::NothingToReview};
        }
        const auto begin = [this, &session, command, code](const History::SharedRun& run) {
            requireSolo(run->record);
            requireSolver(*run->record.game.game);
            if (command.asksFirst && daily_->wouldBeFirstHelp(session, run->record.game)) {
                throw Refusal{Reason::ReviewIsHint};
            }
            daily_->noteHelp(session, run->record.game);
            goOn(session, std::make_shared<Work>(Work{{code, !run->shownFrom}, std::move(run->record)}));
            session.reply(Thinking{0});
        };
        history_->readRun(session, command.run.empty() ? code : command.run,
                          code == last ? History::Reader::Owner : History::Reader::Anyone, begin);
    });
}

void Reviews::goOn(Session& session, const std::shared_ptr<Work>& work) {
    if (!budgets_->mayUseSolver(session)) {
        budgets_->awaitSolver(session, [this, &session, work] { goOn(session, work); });
        return;
    }
    const auto next = [this, &session, work](int percent) {
        if (work->what.review) {
            finish(session, *work);
        } else {
            goOn(session, work);
            session.reply(Thinking{percent});
        }
    };
    worker_->compute(
        Worker::Lane::Advice, budgets_->solverJobOf(session),
        [work](const std::stop_token& stop) { return work->advance(stop); },
        session.await<int>(next, Session::Wait::Solver));
}

void Reviews::finish(Session& session, Work& work) {
    if (session.observer().isFullScreen()) {
        directory_->watchReplay(session, work.what, std::move(work.run));
        session.replay()->jumpTo(work.firstPosition, std::move(work.atFirstPosition));
    } else {
        session.reply(RunReview{work.run.game, work.what.review});
    }
}

}  // namespace warren::app
