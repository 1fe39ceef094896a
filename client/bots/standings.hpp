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

    explicit Standings(std::size_t entrants) : rows_(entrants) {}

    /// In the schedule's order. Two games that went exactly alike have the same `fingerprint`.
    void add(const Fixture& fixture, const std::vector<SeatResult>& seats, std::uint64_t fingerprint);
    /// The best first: in solo by the percentage of par, and otherwise by rating.
    [[nodiscard]] std::vector<Row> rows() const;

private:
    /// The games of the same players, in the same seats, on one board.
    struct Series {
        std::size_t games = 0;
        std::set<std::uint64_t> fingerprints;

        /// A game that went exactly as another did is no more evidence, so together they count as one.
        [[nodiscard]] double weight() const {
            return static_cast<double>(fingerprints.size()) / static_cast<double>(games);
        }
    };

    struct Showing {
        std::size_t entrant = 0;
        /// Higher for a better result.
        double merit = 0;
        const Series* series = nullptr;
    };

    static void compare(const std::vector<Showing>& showings, Ratings& ratings);

    /// With sums for the averages.
    std::vector<Row> rows_;
    std::map<std::pair<const Board*, Table>, Series> series_;
    /// Each is of one game; in solo, of all who had one board in one round.
    std::vector<std::vector<Showing>> contests_;
};

}  // namespace warren::client
