#pragma once

#include <cstdint>

#include "server/game/portals/level.hpp"
#include "server/game/random.hpp"

namespace warren::game::portals {

/// How portals join the segments.
enum class Shape : std::uint8_t {
    /// Each to the next, and the last to the first.
    Ring,
    /// Each to the first, which is the largest.
    Hub,
    /// Each to any earlier one.
    Burrow,
};

struct Outline {
    /// From 2 to 5, as a hub has four walls.
    int segments = 2;
    int items = 1;
    /// Portals beyond those of the shape. One may lead back into its own segment.
    int shortCuts = 0;
    /// Whether a portal may turn the player, or only joins opposite walls.
    bool twisted = false;
};

/// A level in which every item can be reached. It has no heading or moves yet.
[[nodiscard]] Level draftLevel(Shape shape, const Outline& outline, Random& random);

}  // namespace warren::game::portals
