#pragma once

#include "server/game/orbs/generate/sketch.hpp"
#include "server/game/random.hpp"

namespace warren::game::orbs {

struct Furnishing {
    /// The steps from an orb to the last enemy that it is meant to eat.
    int reach = 0;
    /// Whether there are fewer orbs than shut rooms, so that one has to open two.
    bool scarce = false;
    /// More are added if a room would otherwise have none.
    int items = 0;
};

/// Adds the start, orbs that open every room in turn, and an item or more in each room. False if there is
/// only one room, or the orbs cannot be placed as asked.
[[nodiscard]] bool furnish(Sketch& sketch, const Furnishing& furnishing, Random& random);

}  // namespace warren::game::orbs
