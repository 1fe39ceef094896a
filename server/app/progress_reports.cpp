#include "server/app/progress_reports.hpp"

namespace warren::app {

void ProgressReports::handle(Session& session, const ListProgress& command) {
    book_->whenLoaded(session, [this, &session, command] {
        command.waitsForPar ? replyWithPars(session) : reply(session);
    });
}

const SharedProgress& ProgressReports::of(Session& session) {
    addPars(session);
    return *book_->of(session);
}

Pars::GamePointer ProgressReports::addPars(Session& session) {
    players::Progress change;
    Pars::GamePointer awaited;
    for (std::set<std::size_t>& places = book_->of(session)->marks.lackingPar(); !places.empty();
         places.erase(places.begin())) {
        const Pars::GamePointer& won = games_->catalogue()->games()[*places.begin()].game;
        const Pars::Levels* levels = pars_->of(won, session);
        if (levels == nullptr) {
            awaited = won;
            break;
        }
        if (const game::Solution total = totalOf(*levels); total.verdict == game::Verdict::Optimal) {
            change.games[won->version()].par = total.cost;
        }
    }
    if (!change.games.empty()) {
        book_->add(session, std::move(change));
    }
    return awaited;
}

void ProgressReports::reply(Session& session) {
    const GameMarks& marks = of(session).marks;
    const std::shared_ptr<SharedProgress>& shared = book_->of(session);
    session.reply(ProgressList{games_->catalogue(),
                               {shared, &shared->progress},
                               marks.count(players::Mark::Won),
                               marks.count(players::Mark::AtPar),
                               book_->today()});
}

void ProgressReports::replyWithPars(Session& session) {
    if (const Pars::GamePointer awaited = addPars(session)) {
        pars_->whenKnown(awaited, session, [this, &session] { replyWithPars(session); });
    } else {
        reply(session);
    }
}

}  // namespace warren::app
