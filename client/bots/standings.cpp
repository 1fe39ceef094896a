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

void Standings::add(const Fixture& fixture, const std::vector<SeatResult>& seats, std::uint64_t fingerprint) {
    const bool isSolo = fixture.mode == match::Mode::Solo;
    Series& series = series_[{fixture.board, fixture.table}];
    ++series.games;
    series.fingerprints.insert(fingerprint);
    if (!isSolo || fixture.table.front() == 0) {
        contests_.emplace_back();
    }
    for (match::Seat seat = 0; seat < seats.size(); ++seat) {
        const SeatResult& result = seats[seat];
        const double percent = isSolo ? percentOfPar(*fixture.board, result) : 0;
        Row& row = rows_.at(fixture.table[seat]);
        ++row.games;
        ++row.verdicts.at(static_cast<std::size_t>(verdictOn(seats, seat)));
        row.score += result.score.points.value_or(0);
        row.percentOfPar += percent;
        contests_.back().push_back({fixture.table[seat], meritOf(result) + percent, &series});
    }
}

std::vector<Standings::Row> Standings::rows() const {
    Ratings model{rows_.size()};
    for (const std::vector<Showing>& contest : contests_) {
        compare(contest, model);
    }
    const std::vector<Rating> ratings = model.fit();
    std::vector<Row> rows = rows_;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].entrant = i;
        rows[i].rating = {std::round(ratings[i].value), std::round(ratings[i].margin)};
        rows[i].score /= static_cast<double>(rows[i].games);
        rows[i].percentOfPar /= static_cast<double>(rows[i].games);
    }
    const auto merit = [](const Row& row) { return std::pair{row.percentOfPar, row.rating.value}; };
    std::ranges::stable_sort(rows, std::greater{}, merit);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].place = i > 0 && merit(rows[i]) == merit(rows[i - 1]) ? rows[i - 1].place : i + 1;
    }
    return rows;
}

// A game counts once for each of its players, however many they were compared with.
void Standings::compare(const std::vector<Showing>& showings, Ratings& ratings) {
    for (const Showing& own : showings) {
        for (const Showing& other : showings) {
            if (&own != &other && own.merit >= other.merit) {
                const double weight = std::max(own.series->weight(), other.series->weight()) /
                                      static_cast<double>(showings.size() - 1);
                ratings.addWin(own.entrant, other.entrant, own.merit > other.merit ? weight : weight / 2);
            }
        }
    }
}

}  // namespace warren::client
