#pragma once

#include <memory>
#include <string>

#include "server/game/game.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

[[nodiscard]] std::shared_ptr<const Game> makeGame(Campaign campaign, std::string title);

}  // namespace warren::game::portals
