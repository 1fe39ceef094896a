#pragma once

#include "server/game/portals/level.hpp"

namespace warren::game::portals {

/// The moves taken by walking to the nearest item each time, with every tie broken in the luckiest way.
/// For small levels only, in which every item can be reached and none is on the start.
[[nodiscard]] long long movesByNearestItem(const Level& level);

}  // namespace warren::game::portals
