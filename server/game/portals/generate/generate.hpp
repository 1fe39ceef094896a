#pragma once

#include "server/game/generator.hpp"

namespace warren::game::portals {

[[nodiscard]] std::optional<GeneratedGame> generateCampaign(Random& random, Difficulty difficulty);
[[nodiscard]] std::optional<GeneratedGame> generateLevelForRung(Random& random, int rung);

}  // namespace warren::game::portals
