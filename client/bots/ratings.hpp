#pragma once

#include <cstddef>
#include <vector>

namespace warren::client {

/// On Elo's scale, with an average of 1500: whoever has 400 more wins ten times as often.
struct Rating {
    double value = 0;
    /// Half of its 95% interval.
    double margin = 0;
};

/// A Bradley-Terry model, fitted to all results at once, so that their order does not matter.
class Ratings {
public:
    explicit Ratings(std::size_t players) : wins_(players, std::vector<double>(players)) {}

    /// A draw is half a win for each.
    void addWin(std::size_t winner, std::size_t loser, double weight) { wins_[winner][loser] += weight; }

    [[nodiscard]] std::vector<Rating> fit() const;

private:
    std::vector<std::vector<double>> wins_;
};

}  // namespace warren::client
