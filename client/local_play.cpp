#include "client/local_play.hpp"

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

Goodbye playLocally(const game::NamedGame& game, Display display, PrintController::Stdin source) {
    const auto link = openLocalLink(game::Catalogue{{game}});
    return visit(*link, {.display = display, .name = "", .opening = "play " + game.name}, source);
}

}  // namespace warren::client
