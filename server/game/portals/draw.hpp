#pragma once

#include <vector>

#include "common/frame.hpp"
#include "server/game/game.hpp"
#include "server/game/portals/rules.hpp"

namespace warren::game::portals {

constexpr Cell kPortal{'@', Style::Magenta | Style::Bold};
constexpr Cell kItem{'$', Style::Yellow | Style::Bold};
constexpr char kBuildingWall = '.';

[[nodiscard]] inline Cell playerCell(Direction facing) {
    return {std::string_view{"^>v<"}[indexOf(facing)], Style::Green | Style::Bold};
}

/// With their portals, and an empty floor.
void drawWalls(Grid& grid, const MapSegment& segment);

/// Draws over the part of the grid that the segment covers. The player is drawn if they are in it.
void drawSegment(Grid& grid, int id, const Attempt& attempt, const Pose& pose);

void drawFrame(Frame& frame, const Journey& journey, const Pose& pose, Camera camera);

[[nodiscard]] std::vector<LegendEntry> legend();

}  // namespace warren::game::portals
