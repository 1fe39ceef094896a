#pragma once

#include <memory>

#include "server/game/game.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

[[nodiscard]] std::shared_ptr<const Game> makeGame(Board board);

}  // namespace warren::game::orbs
