#pragma once

#include "server/game/kind.hpp"

namespace warren::game {

[[nodiscard]] GameKinds builtInKinds();

}  // namespace warren::game
