#pragma once

#include "server/game/generator.hpp"

namespace warren::game::orbs {

[[nodiscard]] std::optional<GeneratedGame> generateBoard(Random& random, Difficulty difficulty);
[[nodiscard]] std::optional<GeneratedGame> generateBoardForRung(Random& random, int rung);

}  // namespace warren::game::orbs
