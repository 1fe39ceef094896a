#pragma once

#include "server/game/portals/rules.hpp"
#include "server/game/snapshot.hpp"

namespace warren::game::portals {

[[nodiscard]] Snapshot layoutOf(const Level& level);
[[nodiscard]] Snapshot snapshotOf(const Attempt& attempt);

}  // namespace warren::game::portals
