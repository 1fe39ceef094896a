#pragma once

#include "server/game/generator.hpp"

namespace warren::game::orbs {

extern const Generator kGenerator;

}  // namespace warren::game::orbs
