#include "server/app/hints.hpp"

namespace warren::app {
namespace {

constexpr std::chrono::seconds kTimeForHint{1};

Hint advisedHint(const match::SoloMatch& solo) {
    const match::SoloMatch::Advice& advice = *solo.advice();
    return {advice.isOptimal ? Hint::Kind::BestRoute : Hint::Kind::GoodRoute,
            advice.movesAtEnd - solo.play().state().moves, advice.route.front().action};
}

}  // namespace

void Hints::handle(Session& session, const AskHint& /*command*/) {
    Room& room = *session.room();
    requireSolver(room.game());
    if (session.isPlaying()) {
        daily_->noteHelp(session, room.namedGame());
        directory_->publish(room, room.noteHint());
    }
    // After noting the hint, which may have been the run's last allowed event.
    if (!session.isPlaying()) {
        throw Refusal{Reason::GameOver};
    }
    if (session.solo()->advice() != nullptr) {
        session.reply(advisedHint(*session.solo()));
    } else if (session.awaitsSolver()) {
        session.reply(Thinking{});
    } else {
        search(session);
    }
}

void Hints::search(Session& session) {
    budgets_->checkSolver(session);
    const Pars::GamePointer& game = session.room()->setup().game.game;
    if (game->description().levels > 1) {
        std::ignore = pars_->of(game, session);  // Queued first, so that the hint knows of later levels.
    }

    // It holds the game, which the search refers to, even if the room closes.
    const auto work = [game, search = session.solo()->play().search()](const std::stop_token& stop) {
        game::SearchBudget budget{kTimeForHint, stop};
        return search(budget);
    };
    const auto reply = [this, &session](const game::Solution& solution) {
        session.reply(hintFrom(session, solution));
    };
    worker_->compute(Worker::Lane::Advice, budgets_->solverJobOf(session), work,
                     session.await<game::Solution>(reply, Session::Wait::Solver));
    session.reply(Thinking{});
}

Hint Hints::hintFrom(const Session& session, const game::Solution& solution) {
    if (solution.verdict == game::Verdict::Unwinnable) {
        return {Hint::Kind::Unwinnable};
    }
    if (const auto* levels = pars_->of(session.room()->setup().game.game, session)) {
        for (std::size_t i = session.solo()->play().state().player.level + 1; i < levels->size(); ++i) {
            if ((*levels)[i].verdict == game::Verdict::Unwinnable) {
                return {Hint::Kind::LaterLevelUnwinnable, static_cast<long long>(i) + 1};
            }
        }
    }
    if (!solution.wins()) {
        return {Hint::Kind::NoRouteFound};
    }
    session.room()->advise(solution);
    return advisedHint(*session.solo());
}

}  // namespace warren::app
