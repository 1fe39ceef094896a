#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/local_play.hpp"
#include "client/visit.hpp"
#include "common/standard_streams.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {

ExitStatus menu(bool print, const std::string& name) {
    const Display display = chooseDisplay(print);
    const auto link =
        openLocalLink(bundledGames(), display == Display::FullScreen ? LocalSaving::On : LocalSaving::Off);
    return conclude(visit(*link, {display, localPlayerName(name), ""}, PrintController::Stdin::Owned));
}

ExitStatus play(const PlayOptions& options) {
    return conclude(playLocally(findGame(options.game), chooseDisplay(options.print),
                                PrintController::Stdin::Owned, options.name));
}

ExitStatus games() {
    for (const std::string& line : ui::tableOf(bundledGames())) {
        writeStandardOutput(line + '\n');
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
