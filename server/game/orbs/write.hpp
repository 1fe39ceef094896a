#pragma once

#include "server/game/files.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

[[nodiscard]] Files filesOf(const Board& board);

}  // namespace warren::game::orbs
