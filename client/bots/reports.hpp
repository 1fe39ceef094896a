// A tournament's results, as text and as CSV.

#pragma once

#include <string>
#include <vector>

#include "client/bots/standings.hpp"

namespace warren::client {

/// A game's files in the results' folder.
class GameFiles {
public:
    /// `number` counts from 1 up to `games`.
    GameFiles(std::size_t number, std::size_t games);

    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] std::string run() const { return stem_ + ".run"; }
    [[nodiscard]] std::string errors(match::Seat seat) const;
    /// Whether some game's file could have that name.
    [[nodiscard]] static bool isOne(std::string_view name);

private:
    std::size_t number_;
    std::string stem_;
};

[[nodiscard]] std::string resultsHeading();
/// A row for each player.
[[nodiscard]] std::string resultRows(const Fixture& fixture, const std::vector<SeatResult>& seats,
                                     const GameFiles& files);

[[nodiscard]] std::string standingsCsv(const std::vector<Standings::Row>& rows,
                                       const std::vector<Entrant>& entrants, match::Mode mode);
[[nodiscard]] std::string standingsTable(const std::vector<Standings::Row>& rows,
                                         const std::vector<Entrant>& entrants, match::Mode mode);

}  // namespace warren::client
