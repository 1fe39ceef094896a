#pragma once

#include <vector>

#include "common/frame.hpp"
#include "server/game/game.hpp"
#include "server/game/portals/rules.hpp"

namespace warren::game::portals {

/// Draws over the part of the grid that the segment covers. The player is drawn if they are in it.
void drawSegment(Grid& grid, int id, const Attempt& attempt, const Pose& pose);

void drawFrame(Frame& frame, const Journey& journey, const Pose& pose, Camera camera);

[[nodiscard]] std::vector<LegendEntry> legend();

}  // namespace warren::game::portals
