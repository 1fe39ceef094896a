#pragma once

#include "server/game/file/reading.hpp"

namespace warren::game::portals {

/// A list of levels.
extern const Format kGameFormat;
/// One level, played alone.
extern const Format kLevelFormat;

}  // namespace warren::game::portals
