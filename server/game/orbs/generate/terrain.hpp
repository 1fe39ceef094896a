#pragma once

#include <array>
#include <string_view>

#include "server/game/orbs/generate/sketch.hpp"
#include "server/game/random.hpp"

namespace warren::game::orbs {

/// A way to divide a board into rooms, with walls of enemies.
struct Terrain {
    /// For the title.
    std::string_view noun;
    /// A larger board gets more rooms.
    void (*draw)(Sketch& sketch, Random& random);
};

extern const std::array<Terrain, 4> kTerrains;

/// Adds buildings and lone enemies where they close no way.
void decorate(Sketch& sketch, Random& random);

}  // namespace warren::game::orbs
