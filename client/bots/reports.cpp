#include "client/bots/reports.hpp"

#include <fmt/core.h>

#include "common/csv.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::client {
namespace {

constexpr std::string_view kGameFilePrefix = "game-";

std::string reasonFor(const Fixture& fixture, const SeatResult& result) {
    if (result.forfeit) {
        return result.forfeit->why;
    }
    if (result.wasStopped) {
        return fmt::format("stopped at the limit of {} ticks", fixture.board->mostTicks);
    }
    return result.score.outcome == match::FinalScore::Outcome::Left ? "quit" : "";
}

}  // namespace

GameFiles::GameFiles(std::size_t number, std::size_t games)
    : number_{number},
      stem_{fmt::format("{}{:0{}}", kGameFilePrefix, number, std::to_string(games).size())} {}

std::string GameFiles::errors(match::Seat seat) const {
    return fmt::format("{}-seat-{}.stderr", stem_, match::digitOf(seat));
}

bool GameFiles::isOne(std::string_view name) {
    const std::size_t end = name.find_first_not_of("0123456789", kGameFilePrefix.size());
    if (!name.starts_with(kGameFilePrefix) || end == kGameFilePrefix.size() ||
        end == std::string_view::npos) {
        return false;
    }
    name.remove_prefix(end);
    return name == ".run" || (name.starts_with("-seat-") && name.ends_with(".stderr"));
}

std::string resultsHeading() {
    return "number,round,game,mode,seat,name,result,place,score,keys,moves,par,percent_of_par,forfeit,reason,"
           "run,"
           "stderr\n";
}

std::string resultRows(const Fixture& fixture, const std::vector<SeatResult>& seats, const GameFiles& files) {
    const Board& board = *fixture.board;
    const std::string par =
        board.par && fixture.mode != match::Mode::Versus ? std::to_string(*board.par) : "";
    std::string rows;
    for (match::Seat seat = 0; seat < seats.size(); ++seat) {
        const SeatResult& result = seats[seat];
        rows += fmt::format(
            "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", files.number(), fixture.round,
            csvText(board.game.name), nameOf(fixture.mode), match::digitOf(seat), csvText(result.score.name),
            ui::json::wordFor(verdictOn(seats, seat), {"won", "drawn", "lost", "forfeit"}),
            result.score.place > 0 ? std::to_string(result.score.place) : "", result.score.points.value_or(0),
            result.keys, result.moves, par,
            fixture.mode == match::Mode::Solo ? fmt::format("{:.1f}", percentOfPar(board, result)) : "",
            result.forfeit ? nameOf(result.forfeit->kind) : "", csvText(reasonFor(fixture, result)),
            files.run(), result.errors.empty() ? "" : files.errors(seat));
    }
    return rows;
}

std::string standingsCsv(const std::vector<Standings::Row>& rows, const std::vector<Entrant>& entrants,
                         match::Mode mode) {
    std::string text = "place,name,rating,margin,games,won,drawn,lost,forfeited,mean_score,percent_of_par\n";
    for (const Standings::Row& row : rows) {
        const auto& [won, drawn, lost, forfeited] = row.verdicts;
        text += fmt::format("{},{},{},{},{},{},{},{},{},{:.1f},{}\n", row.place,
                            csvText(entrants[row.entrant].name), row.rating.value, row.rating.margin,
                            row.games, won, drawn, lost, forfeited, row.score,
                            mode == match::Mode::Solo ? fmt::format("{:.1f}", row.percentOfPar) : "");
    }
    return text;
}

std::string standingsTable(const std::vector<Standings::Row>& rows, const std::vector<Entrant>& entrants,
                           match::Mode mode) {
    constexpr std::string_view kRow = "{:>4}  {}  {:>12}  {:>5}  {:>5}  {:>5}  {:>9}  {:>8}\n";
    const bool isSolo = mode == match::Mode::Solo;
    constexpr int kWidestName = 32;
    int width = 4;
    for (const Entrant& entrant : entrants) {
        width = std::clamp(displayWidth(entrant.name), width, kWidestName);
    }
    std::string text = fmt::format(kRow, "", padded("Name", width), "Rating (95%)", "Won", "Drawn", "Lost",
                                   "Forfeited", isSolo ? "% of par" : "Score");
    for (const Standings::Row& row : rows) {
        const auto& [won, drawn, lost, forfeited] = row.verdicts;
        // Alone, there is nobody to be rated against.
        const std::string rating =
            rows.size() > 1 ? fmt::format("{} +/- {:3}", row.rating.value, row.rating.margin) : "-";
        text += fmt::format(kRow, ordinal(static_cast<long long>(row.place)),
                            padded(shortened(entrants[row.entrant].name, width), width), rating, won, drawn,
                            lost, forfeited, fmt::format("{:.1f}", isSolo ? row.percentOfPar : row.score));
    }
    return text;
}

}  // namespace warren::client
