#pragma once

#include <memory>

#include "server/game/orbs/board.hpp"
#include "server/game/shared_world.hpp"

namespace warren::game::orbs {

/// For `Board::versusStarts`.
[[nodiscard]] std::vector<Point> versusStartsOf(const Board& board);

[[nodiscard]] std::unique_ptr<SharedWorld> shareBoard(const Board& board, Sharing sharing);

}  // namespace warren::game::orbs
