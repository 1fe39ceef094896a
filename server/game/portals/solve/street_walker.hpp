#pragma once

#include <vector>

#include "server/game/portals/solve/streets.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game::portals {

/// What one node of a search costs, in `SearchBudget`'s steps.
constexpr std::size_t kStepsANode = 20;

/// Walks from item to item, and writes down the keys. It takes the items that it passes, as a player would.
class StreetWalker {
public:
    StreetWalker(const Streets& streets, StreetSearch& search, Node start, Direction facing,
                 const std::vector<Node>& items);

    /// Unless it has been taken on the way to another. It must be reachable.
    void fetch(Node item, SearchBudget& budget);
    void fetchNearest(SearchBudget& budget);

    [[nodiscard]] bool isDone() const { return itemsLeft_ == 0; }
    [[nodiscard]] long long moves() const { return moves_; }
    [[nodiscard]] const Route& route() const { return route_; }

private:
    void take(Direction direction);

    const Streets* streets_;
    StreetSearch* search_;
    Node at_;
    Direction facing_;
    std::vector<bool> hasItem_;
    std::size_t itemsLeft_;
    Route route_;
    long long moves_ = 0;
};

/// How to begin the shortest walk from `node` back to itself; nothing if it has no street.
[[nodiscard]] std::optional<Direction> wayRound(const Streets& streets, Node node);

}  // namespace warren::game::portals
