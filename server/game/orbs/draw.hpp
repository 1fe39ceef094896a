#pragma once

#include <optional>
#include <vector>

#include "common/frame.hpp"
#include "server/game/game.hpp"
#include "server/game/orbs/rules.hpp"

namespace warren::game::orbs {

/// For `Board::picture`.
[[nodiscard]] std::optional<Picture> pictureIfCrowded(const Board& board);

void drawFrame(Frame& frame, const Field& field, const Player& player);

[[nodiscard]] std::vector<LegendEntry> legendOf(const Board& board);

}  // namespace warren::game::orbs
