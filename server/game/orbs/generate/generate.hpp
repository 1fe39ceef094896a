#pragma once

#include "server/game/generator.hpp"

namespace warren::game::orbs {

[[nodiscard]] std::optional<GeneratedGame> generateBoard(Random& random, Difficulty difficulty);

}  // namespace warren::game::orbs
