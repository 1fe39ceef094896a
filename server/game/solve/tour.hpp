#pragma once

#include <limits>
#include <vector>

#include "server/game/solve/distances.hpp"
#include "server/game/solve/search_budget.hpp"

namespace warren::game {

/// With more stops than this, the table of distances alone costs too much.
constexpr std::size_t kMostTourStops = 1000;

/// An order in which to visit every stop from the start, ending anywhere.
struct Tour {
    std::vector<std::size_t> order;
    long long length = 0;
    /// Equal to `length` where the order is proven best.
    long long lowerBound = 0;
};

/// The best order that `budget` allows. It works longer while it has neither a tour within `limit` nor
/// proof that there is none.
[[nodiscard]] Tour findTour(const Distances& distances, SearchBudget& budget,
                            long long limit = std::numeric_limits<long long>::max());

}  // namespace warren::game
