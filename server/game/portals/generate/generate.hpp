#pragma once

#include "server/game/generator.hpp"

namespace warren::game::portals {

extern const Generator kGenerator;

}  // namespace warren::game::portals
