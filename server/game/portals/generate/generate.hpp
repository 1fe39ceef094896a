#pragma once

#include "server/game/generator.hpp"

namespace warren::game::portals {

[[nodiscard]] std::optional<GeneratedGame> generateCampaign(Random& random, Difficulty difficulty);

}  // namespace warren::game::portals
