#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/local_play.hpp"
#include "client/visit.hpp"

namespace warren::client {

ExitStatus menu(bool print) {
    const Display display = chooseDisplay(print);
    const auto link =
        openLocalLink(bundledGames(), display == Display::FullScreen ? LocalSaving::On : LocalSaving::Off);
    return conclude(visit(*link, {display, localPlayerName(), ""}, PrintController::Stdin::Owned));
}

}  // namespace warren::client
