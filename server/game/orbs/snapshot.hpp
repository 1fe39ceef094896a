#pragma once

#include "server/game/orbs/rules.hpp"
#include "server/game/snapshot.hpp"

namespace warren::game::orbs {

[[nodiscard]] Snapshot layoutOf(const Board& board);
[[nodiscard]] Snapshot snapshotOf(const Field& field);

}  // namespace warren::game::orbs
