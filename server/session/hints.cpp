#include "server/session/hints.hpp"

#include <fmt/core.h>

#include <tuple>

#include "common/text.hpp"

namespace warren::session {
namespace {

constexpr std::chrono::seconds kTimeForHint{1};
// One address can keep the worker busy for one part in this many of the time.
constexpr int kWorkerShare = 5;

struct Search {
    game::Solution solution;
    Duration took{};
};

std::string describeAdvice(const Session& session, const SoloMatch::Advice& advice) {
    const game::Game& game = session.room()->game();
    const game::Binding& next = game.controls().bindingOf(advice.route.front().action);
    return fmt::format("Hint: press {} ({}). {} route takes {} from here.", next.key, next.label,
                       advice.isOptimal ? "The best" : "A good",
                       counted(advice.movesAtEnd - session.solo()->world().moves(), game.description().unit));
}

std::string hintFrom(Session& session, const game::Solution& solution) {
    SoloMatch& solo = *session.solo();
    if (solution.verdict == game::Verdict::Unwinnable) {
        return "No win is left from here. Undo, or restart.";
    }
    if (const auto* levels = session.hub().pars().of(session.room()->namedGame().game)) {
        for (std::size_t i = solo.world().playerState().level + 1; i < levels->size(); ++i) {
            if ((*levels)[i].verdict == game::Verdict::Unwinnable) {
                return fmt::format("No win is left: level {} cannot be won.", i + 1);
            }
        }
    }
    if (!solution.wins()) {
        return "No hint: the solver found no route in the time it has.";
    }
    return describeAdvice(session, solo.advise(solution));
}

}  // namespace

std::string requestHint(Session& session) {
    if (!session.solo()->wasAssisted()) {
        session.room()->run().noteAssistance();
    }
    if (const auto* advice = session.solo()->advice()) {
        return describeAdvice(session, *advice);
    }
    if (session.task().isRunning()) {
        return "";
    }
    Hub& hub = session.hub();
    const auto charge = [&hub, &session](Duration time) {
        hub.throttles().hints.charge(session.origin().address, hub.now(), time * kWorkerShare);
    };
    if (hub.isOnline()) {
        hub.throttles().hints.check(session.origin().address, hub.now(), "The solver needs a rest.");
    }
    const std::shared_ptr<const game::Game>& game = session.room()->namedGame().game;
    if (game->description().levels > 1) {
        std::ignore = hub.pars().of(game);  // Queued first, so that the hint knows of later levels.
    }
    // Paid in advance, since a player who disconnects never gets the bill.
    charge(kTimeForHint);
    session.task().start(
        hub.worker(), Worker::Lane::Advice,
        [game, world = std::shared_ptr<const game::World>{session.solo()->world().clone()}](
            const std::stop_token& stop) {
            const Time started = game::SearchBudget::Clock::now();
            game::SearchBudget budget{kTimeForHint, stop};
            return Search{world->solve(budget), game::SearchBudget::Clock::now() - started};
        },
        [&session, charge](const Search& search) {
            charge(search.took - kTimeForHint);
            session.observer().told({Remark::Kind::Advice, hintFrom(session, search.solution)});
        });
    return "";
}

}  // namespace warren::session
