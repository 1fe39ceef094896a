#pragma once

#include "server/game/file/reading.hpp"

namespace warren::game::orbs {

extern const Format kBoardFormat;

}  // namespace warren::game::orbs
