#pragma once

#include <memory>

#include "server/game/game.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

[[nodiscard]] std::shared_ptr<const Game> makeGame(Campaign campaign, Heading heading);

}  // namespace warren::game::portals
