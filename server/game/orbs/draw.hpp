#pragma once

#include <optional>
#include <vector>

#include "common/frame.hpp"
#include "server/game/game.hpp"
#include "server/game/orbs/rules.hpp"

namespace warren::game::orbs {

constexpr Cell kItem{'$', Style::Yellow | Style::Bold};
constexpr Cell kOrb{'*', Style::Cyan | Style::Bold};
constexpr Cell kEnemy{'X', Style::Red | Style::Bold};
constexpr Style kUnpowered = Style::Green | Style::Bold;
constexpr char kBuildingWall = '-';

/// For `Board::picture`.
[[nodiscard]] std::optional<Picture> pictureIfCrowded(const Board& board);

void drawFrame(Frame& frame, const Field& field, const Player& player);

[[nodiscard]] std::vector<LegendEntry> legendOf(char icon, char poweredIcon);

}  // namespace warren::game::orbs
