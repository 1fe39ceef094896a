#include <fmt/core.h>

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
    const bool isFile = isGameFile(options.game);
    game::Catalogue games = isFile ? game::Catalogue{{gameInFile(options.game)}} : bundledGames();
    std::string name = isFile ? games.games().front().name : options.game;
    if (!isFile && !app::isPuzzleName(name)) {
        name = findBundled(games, name).name;
    }
    const std::string opening =
        options.mode.empty() ? "play " + name
                             : fmt::format("try {} {} {} {}", name, options.mode,
                                           options.bots ? std::to_string(*options.bots) : "", options.skill);
    return conclude(
        playLocally(std::move(games), opening, display, PrintController::Stdin::Owned, options.name));
}

ExitStatus games() {
    for (const std::string& line : ui::tableOf(bundledGames())) {
        writeStandardOutput(line + '\n');
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
