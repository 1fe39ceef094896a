#pragma once

#include <vector>

#include "server/game/orbs/rules.hpp"
#include "server/game/shared_world.hpp"

namespace warren::game::orbs {

/// A computer player on a shared board.
struct Forager {
    Field field;
    Player player;
    std::vector<Player> others;
    Sharing sharing;
    Skill skill;
};

/// Its next few steps. They are few because the others keep changing the board.
[[nodiscard]] Route forage(const Forager& forager, SearchBudget& budget);

}  // namespace warren::game::orbs
