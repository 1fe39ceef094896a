#pragma once

#include <memory>

#include "server/game/portals/level.hpp"
#include "server/game/shared_world.hpp"

namespace warren::game::portals {

/// For playing together: the items and the moves are everyone's.
[[nodiscard]] std::unique_ptr<SharedWorld> shareCampaign(const Campaign& campaign);

}  // namespace warren::game::portals
