#pragma once

#include "server/game/kind.hpp"

namespace warren::game::orbs {

[[nodiscard]] const GameKind& kind();

}  // namespace warren::game::orbs
