#pragma once

#include <memory>
#include <string>

#include "server/game/game.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

[[nodiscard]] std::shared_ptr<const Game> makeGame(Board board, std::string title);

}  // namespace warren::game::orbs
