#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/game/game.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game {

/// What a review says about one move, or about several that it could not settle. All of it is proven.
struct Finding {
    enum class Kind : std::uint8_t {
        /// The best win after it is `cost` moves longer than the best win before it.
        Cost,
        CostAtLeast,
        /// There was a win before it, and none after it.
        Fatal,
        /// The moves up to `lastMove` cost at least `cost` together, and no more is known of them.
        Unknown,
        /// There was no win after it, and may have been none before.
        NoWinAfter,
        /// Its level has no win from the start.
        HopelessLevel,
    };

    Kind kind = Kind::Cost;
    /// From 1, through all levels, in the unit of par.
    long long move = 0;
    long long lastMove = 0;
    long long cost = 0;
    /// From 0.
    std::size_t level = 0;
    /// How many of the reviewed keys lead to the position before it.
    std::size_t keysBefore = 0;

    /// The start of a better route than the one that was taken.
    struct Alternative {
        Route route;
        /// Of its first step, on the map.
        Direction direction = Direction::Up;
        bool isBest = false;
    };
    /// Its route is empty, except for the first three kinds.
    Alternative better{};
};

/// Where one way through a game lost ground. If it won, and each finding is a `Cost`, they add up to its
/// moves over par.
struct Review {
    /// In order.
    std::vector<Finding> findings;
    Outcome outcome = Outcome::Playing;
    long long moves = 0;
    /// Of the levels that it reached; nothing unless that is proven.
    std::optional<long long> par;
    /// The player turns to face a way before stepping.
    bool hasTurns = false;
};

}  // namespace warren::game
