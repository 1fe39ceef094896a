#include "client/bots/standings.hpp"

#include <algorithm>
#include <cmath>

namespace warren::client {
namespace {

// Racers who did not finish have no place, and tie; a forfeit is worse still.
double meritOf(const SeatResult& result) {
    if (result.forfeit) {
        return -1;
    }
    return result.score.place > 0 ? 1.0 / result.score.place : 0;
}

}  // namespace

Verdict verdictOn(const std::vector<SeatResult>& seats, match::Seat seat) {
    const auto hasWon = [](const SeatResult& each) {
        return each.score.outcome == match::FinalScore::Outcome::Won;
    };
    if (!hasWon(seats.at(seat))) {
        return seats[seat].forfeit ? Verdict::Forfeited : Verdict::Lost;
    }
    return std::ranges::count_if(seats, hasWon) > 1 ? Verdict::Drawn : Verdict::Won;
}

double percentOfPar(const Board& board, const SeatResult& result) {
    if (result.score.outcome != match::FinalScore::Outcome::Won) {
        return 0;
    }
    return 100.0 * static_cast<double>(board.par.value_or(result.moves)) / static_cast<double>(result.moves);
}

Standings::Standings(std::size_t entrants) : rows_(entrants), distinctGames_(entrants), ratings_{entrants} {}

void Standings::add(const Fixture& fixture, const std::vector<SeatResult>& seats, std::uint64_t fingerprint) {
    Merits merits;
    for (match::Seat seat = 0; seat < seats.size(); ++seat) {
        const std::size_t entrant = fixture.table[seat];
        Row& row = rows_.at(entrant);
        ++row.games;
        ++row.verdicts.at(static_cast<std::size_t>(verdictOn(seats, seat)));
        row.score += seats[seat].score.points.value_or(0);
        distinctGames_[entrant].insert(fingerprint);
        if (fixture.mode == match::Mode::Solo) {
            const double percent = percentOfPar(*fixture.board, seats[seat]);
            row.percentOfPar += percent;
            soloMerits_[{fixture.round, fixture.board}].emplace_back(entrant,
                                                                     seats[seat].forfeit ? -1 : percent);
        } else {
            merits.emplace_back(entrant, meritOf(seats[seat]));
        }
    }
    compare(merits, ratings_);
}

std::vector<Standings::Row> Standings::rows() const {
    Ratings all = ratings_;
    for (const auto& [board, merits] : soloMerits_) {
        compare(merits, all);
    }
    const std::vector<Rating> ratings = all.fit();
    std::vector<Row> rows = rows_;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto games = static_cast<double>(rows[i].games);
        // A game that went exactly as another did is no more evidence.
        const double repeats = games / static_cast<double>(distinctGames_[i].size());
        rows[i].entrant = i;
        rows[i].rating = {
            std::round(ratings[i].value),
            std::round(std::min(ratings[i].margin * std::sqrt(repeats), Ratings::widestMargin()))};
        rows[i].score /= games;
        rows[i].percentOfPar /= games;
    }
    const auto merit = [](const Row& row) { return std::pair{row.percentOfPar, row.rating.value}; };
    std::ranges::stable_sort(rows, std::greater{}, merit);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].place = i > 0 && merit(rows[i]) == merit(rows[i - 1]) ? rows[i - 1].place : i + 1;
    }
    return rows;
}

// A game counts once for each of its players, however many they were compared with.
void Standings::compare(const Merits& merits, Ratings& ratings) {
    for (const auto& [entrant, merit] : merits) {
        for (const auto& [other, othersMerit] : merits) {
            if (entrant != other && merit >= othersMerit) {
                ratings.addWin(entrant, other,
                               (merit > othersMerit ? 1 : 0.5) / static_cast<double>(merits.size() - 1));
            }
        }
    }
}

}  // namespace warren::client
