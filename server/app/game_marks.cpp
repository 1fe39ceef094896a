#include "server/app/game_marks.hpp"

#include <algorithm>

namespace warren::app {

using players::Mark;

void GameMarks::makeFor(const Games& games, const players::Progress& progress) {
    if (games_.lock() != games) {
        *this = {};
        games_ = games;
        note(progress, progress);
    }
}

void GameMarks::note(const players::Progress& change, const players::Progress& progress) {
    const Games games = games_.lock();
    if (!games) {
        return;
    }
    for (const auto& [version, changed] : change.games) {
        const players::GameProgress& game = &change == &progress ? changed : progress.games.at(version);
        for (const std::size_t place : games->placesOf(version)) {
            marks_.resize(games->games().size());
            marks_[place] = game.mark();
            if (game.best && !game.par) {
                lackingPar_.insert(place);
            }
        }
    }
}

std::size_t GameMarks::count(Mark least) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(marks_, [least](Mark mark) { return mark >= least; }));
}

std::optional<std::size_t> GameMarks::next(const game::Catalogue& games, const std::string& lastGame) const {
    const std::size_t size = games.games().size();
    const std::span<const std::size_t> last = games.placesOf(lastGame);
    for (const Mark wanted : {Mark::Won, Mark::AtPar}) {
        // A game that was just won is offered again only after all the others.
        const std::size_t first = last.empty() ? 0 : last.front() + (wanted == Mark::AtPar ? 1 : 0);
        for (std::size_t step = 0; step < size; ++step) {
            if (const std::size_t place = (first + step) % size; at(place) < wanted) {
                return place;
            }
        }
    }
    return std::nullopt;
}

}  // namespace warren::app
