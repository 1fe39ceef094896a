#pragma once

#include "server/game/edit/draft.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

[[nodiscard]] Analysis analyseBoard(const Board& board, SearchBudget& budget);

}  // namespace warren::game::orbs
