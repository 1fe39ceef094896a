#pragma once

#include <chrono>
#include <limits>
#include <map>
#include <memory>
#include <stop_token>
#include <vector>

#include "server/game/playthrough.hpp"
#include "server/game/review/review.hpp"

namespace warren::game {

/// Makes a `Review`, a position at a time.
///
/// A position's total is the moves made so far plus the fewest that finish its level. No move lowers the
/// total, and what a move adds to it is its cost. So two positions with the same total have no mistake
/// between them, and the reviewer halves only the stretches whose ends differ.
class Reviewer {
public:
    using Duration = SearchBudget::Clock::duration;

    /// This bounds the findings too. A stretch that is left over is reported as unknown.
    static constexpr std::size_t kMostPositions = 3000;
    static constexpr std::chrono::seconds kMostTime{10};

    /// `keys` lead from the game's start to wherever it ended, with no restart. Throws `Refusal` if the game
    /// has no solver.
    Reviewer(std::shared_ptr<const Game> game, std::vector<Action> keys);

    [[nodiscard]] bool isDone() const;
    /// Solves one more position, or two at the start of a level. Only until it is done.
    void step(SearchBudget& budget);
    /// Takes steps for about a fifth of a second, out of `kMostTime`. A hard position may take a second.
    void workForAWhile(const std::stop_token& stop = {});
    /// Of the moves or of the time, whichever it has used more of.
    [[nodiscard]] int percentDone() const;

    /// As far as it has come.
    [[nodiscard]] Review review() const;

private:
    static constexpr long long kNoWin = std::numeric_limits<long long>::max();

    /// Bounds on a position's total.
    struct Total {
        long long least = 0;
        long long most = kNoWin;
        /// A route that has been found from there, and the total that it comes to.
        Finding::Alternative route{};
        long long routeTotal = kNoWin;
    };

    /// The moves made, and what is known there.
    using Position = std::pair<long long, Total>;

    /// Positions are numbered by the moves made. The one that ends a level also starts the next.
    struct Level {
        long long first = 0;
        long long last = 0;
        /// Those that have been looked at.
        std::map<long long, Total> totals{};  // NOLINT(readability-redundant-member-init): may be left out.
    };

    /// Two neighbours in a level's `totals`.
    struct Gap {
        long long from = 0;
        long long to = 0;
        Playthrough atFrom;
    };

    void beginLevel(SearchBudget& budget);
    void halve(Gap gap, SearchBudget& budget);
    /// Keeps it for later, unless there is nothing to find in it.
    void consider(Gap gap);
    void playUpTo(Playthrough& play, long long from, long long to) const;
    /// `most` is what is known of its total already.
    [[nodiscard]] Total solve(const Playthrough& play, long long most, SearchBudget& budget);
    void addFindings(std::size_t index, Review& review) const;
    void addFindingsBetween(const Position& earlier, const Position& later, std::size_t level,
                            std::vector<Finding>& findings) const;
    /// For the moves between those two positions, with no cost yet.
    [[nodiscard]] Finding findingOf(Finding::Kind kind, std::size_t level, long long from,
                                    long long to) const;

    std::shared_ptr<const Game> game_;
    Solver solver_;
    std::vector<Action> keys_;
    /// For each position, how many of the keys lead there.
    std::vector<std::size_t> keysUpTo_{0};
    std::vector<Level> levels_{1};
    Outcome outcome_ = Outcome::Playing;

    std::size_t levelsBegun_ = 0;
    /// At the start of the next level to begin.
    Playthrough ahead_;
    /// In the level that was begun last. Later positions are easier to prove, so they come first.
    std::vector<Gap> gaps_;
    std::size_t solved_ = 0;
    long long movesDone_ = 0;
    Duration timeLeft_ = kMostTime;
};

}  // namespace warren::game
