#include <array>

#include "server/game/kind.hpp"
#include "server/game/orbs/game.hpp"
#include "server/game/portals/game.hpp"

namespace warren::game {

// A new kind of game is added here, and nowhere else outside its own folder.
GameKinds builtInKinds() {
    static const std::array kKinds{&orbs::kind(), &portals::kind()};
    return kKinds;
}

}  // namespace warren::game
