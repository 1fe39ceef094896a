#pragma once

#include "server/game/files.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

[[nodiscard]] Files filesOf(const Campaign& campaign, const Heading& heading);

}  // namespace warren::game::portals
