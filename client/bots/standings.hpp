#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "client/bots/ratings.hpp"
#include "client/bots/referee.hpp"

namespace warren::client {

enum class Verdict : std::uint8_t { Won, Drawn, Lost, Forfeited };

[[nodiscard]] Verdict verdictOn(const std::vector<SeatResult>& seats, match::Seat seat);
/// For a solo game: par as a percentage of the moves of a win; 0 without a win.
[[nodiscard]] double percentOfPar(const Board& board, const SeatResult& result);

/// What a tournament's games add up to.
class Standings {
public:
    struct Row {
        std::size_t entrant = 0;
        /// From 1. Equals share one.
        std::size_t place = 0;
        Rating rating;
        /// By `Verdict`.
        std::array<std::size_t, 4> verdicts{};
        std::size_t games = 0;
        /// Averages over those.
        double score = 0;
        double percentOfPar = 0;
    };

    explicit Standings(std::size_t entrants);

    /// Two games that went exactly alike have the same `fingerprint`.
    void add(const Fixture& fixture, const std::vector<SeatResult>& seats, std::uint64_t fingerprint);
    /// The best first: in solo by the percentage of par, and otherwise by rating.
    [[nodiscard]] std::vector<Row> rows() const;

private:
    /// Who played, and a figure that is higher for a better result.
    using Merits = std::vector<std::pair<std::size_t, double>>;

    static void compare(const Merits& merits, Ratings& ratings);

    /// With sums for the averages.
    std::vector<Row> rows_;
    std::vector<std::set<std::uint64_t>> distinctGames_;
    Ratings ratings_;
    /// Solo players are compared with those who had the same board in the same round.
    std::map<std::pair<std::size_t, const Board*>, Merits> soloMerits_;
};

}  // namespace warren::client
