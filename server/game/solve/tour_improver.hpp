#pragma once

#include <vector>

#include "server/game/random.hpp"
#include "server/game/solve/distances.hpp"
#include "server/game/solve/search_budget.hpp"

namespace warren::game {

/// Shortens a tour by local changes: reversing a part of it, or moving up to three stops elsewhere.
class TourImprover {
public:
    /// Starts from the nearest-stop tour, improved until no such change helps.
    TourImprover(const Distances& distances, SearchBudget& budget);

    /// Swaps two random parts and improves that. Keeps the result unless it is longer.
    void kick();

    [[nodiscard]] long long length() const { return length_; }
    [[nodiscard]] std::vector<std::size_t> order() const { return {path_.begin() + 1, path_.end() - 1}; }

private:
    void descend();
    bool reverseSomewhere(std::size_t edge);
    bool moveSomewhere(std::size_t first, std::size_t last);
    /// Marks the stops at both ends of each edge as worth another look.
    void wake(std::initializer_list<std::size_t> edges);

    // Edge i joins the places at positions i and i + 1 of the path.
    [[nodiscard]] long long between(std::size_t i, std::size_t j) const {
        return (*distances_)(path_[i], path_[j]);
    }
    [[nodiscard]] auto position(std::size_t i) { return path_.begin() + static_cast<std::ptrdiff_t>(i); }

    const Distances* distances_;
    SearchBudget* budget_;
    Random random_{1};
    /// The start, the stops, and `anywhere`.
    std::vector<std::size_t> path_;
    std::vector<std::size_t> awake_;
    long long length_ = 0;
};

}  // namespace warren::game
