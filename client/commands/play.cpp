#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/local_play.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus play(const PlayOptions& options) {
    return conclude(
        playLocally(findGame(options.game), chooseDisplay(options.print), PrintController::Stdin::Owned));
}

}  // namespace warren::client
