#pragma once

#include <optional>
#include <string>

#include "server/game/orbs/rules.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/random.hpp"

namespace warren::test {

// Files that brute force can solve. Some have errors, and many cannot be won.
std::string smallBoard(game::Random& random);
std::string smallLevel(game::Random& random);

// These try every key by the games' own rules, and share nothing with the solvers. Nothing means that there
// is no win.
std::optional<long long> fewestKeys(const game::orbs::Field& field, const game::orbs::Player& player);
std::optional<long long> fewestMoves(const game::portals::Attempt& from, const game::portals::Pose& start);

}  // namespace warren::test
