#pragma once

#include <string>

#include "client/print/print_controller.hpp"
#include "common/messages.hpp"
#include "server/game/catalogue.hpp"

namespace warren::client {

/// The game in a file, named after it. Throws `game::LoadError`.
[[nodiscard]] game::NamedGame gameInFile(const std::string& path);

/// For the local scores: `chosen`; or if that is empty, the login name, where that will do as a name.
[[nodiscard]] std::string localPlayerName(const std::string& chosen);

/// Only a full screen of the `warren` program saves: scripts and host programs leave nothing behind.
/// Plays one game, which a lobby command opens, on a server inside this process. Throws as `visit` does.
Goodbye playLocally(game::Catalogue games, const std::string& opening, Display display,
                    PrintController::Stdin source, const std::string& name);

inline Goodbye playLocally(const game::NamedGame& game, Display display, PrintController::Stdin source,
                           const std::string& name = "") {
    return playLocally(game::Catalogue{{game}}, "play " + game.name, display, source, name);
}

}  // namespace warren::client
