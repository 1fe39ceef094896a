#pragma once

#include "server/game/kind.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

/// Every segment of every level, with its coordinates and where its portals lead.
void chartCampaign(const Campaign& campaign, const TextWriter& write);

}  // namespace warren::game::portals
