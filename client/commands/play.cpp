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

// A bundled game comes with the others, so that a win can lead on to the next.
ExitStatus play(const PlayOptions& options) {
    const Display display = chooseDisplay(options.print);
    if (isGameFile(options.game)) {
        return conclude(
            playLocally(gameInFile(options.game), display, PrintController::Stdin::Owned, options.name));
    }
    game::Catalogue games = bundledGames();
    const std::string name =
        app::isPuzzleName(options.game) ? options.game : findBundled(games, options.game).name;
    return conclude(
        playLocally(std::move(games), name, display, PrintController::Stdin::Owned, options.name));
}

ExitStatus games() {
    for (const std::string& line : ui::tableOf(bundledGames())) {
        writeStandardOutput(line + '\n');
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
