#pragma once

#include "server/game/kind.hpp"

namespace warren::game::portals {

[[nodiscard]] const GameKind& kind();

}  // namespace warren::game::portals
