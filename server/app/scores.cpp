#include "server/app/scores.hpp"

#include <algorithm>

namespace warren::app {

void Scores::handle(Session& session, const ListScores& command) {
    constexpr int kMostShown = 15;
    readTable(session, command.game, kMostShown, [this, &session, command](const ScoreTable& table) {
        if (command.waitsForPar) {
            pars_->whenKnown(table.game.game,
                             session.await<bool>([&session, table](bool) { session.reply(table); },
                                                 Session::Wait::Solver));
        } else {
            session.reply(table);
        }
    });
}

void Scores::handle(Session& session, const RaceGhost& command) {
    constexpr int kMostSearched = 100;
    readTable(session, command.game, kMostSearched, [this, &session](const ScoreTable& table) {
        const auto best = std::ranges::find_if_not(table.scores, &std::string::empty, &storage::Score::runId);
        if (best == table.scores.end()) {
            throw Refusal{Reason::NoGhost};
        }
        replays_->race(session, table.game, best->runId);
    });
}

void Scores::readTable(Session& session, const std::string& name, int most,
                       const std::function<void(const ScoreTable&)>& next) {
    using Rows = std::vector<storage::Score>;
    games_->find(session, name, [this, &session, most, next](const game::NamedGame& game) {
        scores_->top(game.game, most, session.await<Rows>([this, game, next](Rows rows) {
            for (storage::Score& score : rows) {
                score.runId = replays_->isShown(score.shownFrom) ? score.runId : "";
            }
            next({game, std::move(rows)});
        }));
    });
}

}  // namespace warren::app
