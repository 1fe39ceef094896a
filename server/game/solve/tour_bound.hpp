#pragma once

#include <vector>

#include "server/game/solve/distances.hpp"
#include "server/game/solve/search_budget.hpp"

namespace warren::game {

/// Held and Karp's lower bound. A tour is a spanning tree in which every stop has two edges, so none is
/// shorter than the shortest tree. A penalty on a stop's edges changes all tours alike, but not all trees,
/// so the penalties are tuned to make that tree as long as possible.
class TourBound {
public:
    /// `upperBound` is any tour's length.
    TourBound(const Distances& distances, long long upperBound, SearchBudget& budget);

    /// For the whole tour.
    [[nodiscard]] long long whole() const { return whole_; }

    /// The part of `from` that depends only on the stops, for the caller to remember.
    [[nodiscard]] long long tree(const std::vector<std::size_t>& stops) const { return span(stops, nullptr); }
    /// For going on from `at` through `stops`.
    [[nodiscard]] long long from(std::size_t at, const std::vector<std::size_t>& stops, long long tree) const;
    /// The same from any place, if `first` is that far from it and is visited first.
    [[nodiscard]] long long enteringAt(std::size_t first, long long distance, long long tree) const;

private:
    /// Adds each stop's edges to `degrees`, if given.
    long long span(std::vector<std::size_t> stops, std::vector<long long>* degrees) const;
    [[nodiscard]] std::size_t nearest(std::size_t at, const std::vector<std::size_t>& stops) const;
    [[nodiscard]] long long edge(std::size_t a, std::size_t b) const;

    const Distances* distances_;
    /// In fractions of a move. Whole numbers, so that a proof never rests on rounding.
    std::vector<long long> penalties_;
    long long whole_ = 0;
};

}  // namespace warren::game
