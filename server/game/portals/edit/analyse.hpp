#pragma once

#include "server/game/edit/draft.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

/// `number` is the level's in its draft.
[[nodiscard]] Analysis analyseLevel(const Level& level, std::size_t number, SearchBudget& budget);

}  // namespace warren::game::portals
