#include "client/local_play.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "client/link/local_link.hpp"
#include "client/visit.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"

namespace warren::client {

game::NamedGame gameInFile(const std::string& path) {
    const std::string name{trim(printable(std::filesystem::path{path}.stem().string()))};
    return {name.empty() ? "game" : name, game::loadGame(path)};
}

std::string localPlayerName() {
    const char* user =
        std::getenv("USER");  // NOLINT(concurrency-mt-unsafe): nothing here sets the environment.
    const std::string name = user == nullptr ? "" : user;
    const bool isPlain = std::ranges::all_of(name, [](char letter) { return letter > ' ' && letter <= '~'; });
    return isPlain ? name.substr(0, 16) : "";
}

Goodbye playLocally(const game::NamedGame& game, Display display, PrintController::Stdin source) {
    const bool saves = display == Display::FullScreen && source == PrintController::Stdin::Owned;
    const auto link = openLocalLink(game::Catalogue{{game}}, saves ? LocalSaving::On : LocalSaving::Off);
    return visit(*link, {.display = display, .name = localPlayerName(), .opening = "play " + game.name},
                 source);
}

}  // namespace warren::client
