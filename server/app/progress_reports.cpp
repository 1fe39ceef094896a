#include "server/app/progress_reports.hpp"

namespace warren::app {

using players::Mark;

ProgressTotal totalOf(const players::Progress& progress, const game::Catalogue& games) {
    ProgressTotal total;
    for (const auto& [version, game] : progress.games) {
        const std::size_t copies = games.placesOf(version).size();
        total.won += game.mark() >= Mark::Won ? copies : 0;
        total.atPar += game.mark() == Mark::AtPar ? copies : 0;
    }
    return total;
}

std::optional<std::size_t> nextGameOf(const players::Progress& progress, const game::Catalogue& games) {
    const std::size_t count = games.games().size();
    const std::span<const std::size_t> last = games.placesOf(progress.lastGame);
    for (const Mark wanted : {Mark::Won, Mark::AtPar}) {
        // A game that was just won is offered again only after all the others.
        const std::size_t first = last.empty() ? 0 : last.front() + (wanted == Mark::AtPar ? 1 : 0);
        for (std::size_t place = first; place < first + count; ++place) {
            if (progress.markOf(games.games()[place % count].game->version()) < wanted) {
                return place % count;
            }
        }
    }
    return std::nullopt;
}

void ProgressReports::handle(Session& session, const ListProgress& command) {
    book_->whenLoaded(session, [this, &session, command] {
        command.waitsForPar ? replyWithPars(session) : reply(session);
    });
}

const SharedProgress& ProgressReports::of(Session& session) {
    addPars(session);
    return book_->of(session);
}

Pars::GamePointer ProgressReports::addPars(Session& session) {
    const game::Catalogue& catalogue = *games_->catalogue();
    players::Progress change;
    Pars::GamePointer awaited;
    for (const auto& [version, game] : book_->of(session).progress.games) {
        const std::span<const std::size_t> places =
            game.best && !game.par ? catalogue.placesOf(version) : std::span<const std::size_t>{};
        if (places.empty()) {
            continue;
        }
        const Pars::GamePointer& won = catalogue.games()[places.front()].game;
        const Pars::Levels* levels = pars_->of(won, session);
        if (levels == nullptr) {
            awaited = won;
            break;
        }
        if (const game::Solution total = totalOf(*levels); total.verdict == game::Verdict::Optimal) {
            change.games[version].par = total.cost;
        }
    }
    if (!change.games.empty()) {
        book_->addUnawaited(session, std::move(change));
    }
    return awaited;
}

void ProgressReports::reply(Session& session) {
    session.reply(ProgressList{games_->catalogue(),
                               std::make_shared<const players::Progress>(of(session).progress),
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
