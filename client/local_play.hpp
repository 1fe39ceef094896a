#pragma once

#include <string>

#include "client/print/print_controller.hpp"
#include "common/messages.hpp"
#include "server/game/catalogue.hpp"

namespace warren::client {

/// The game in a file, named after it. Throws `game::LoadError`.
[[nodiscard]] game::NamedGame gameInFile(const std::string& path);

/// Who is logged in, if that will do as a name: it goes into the local scores.
[[nodiscard]] std::string localPlayerName();

/// Only a full screen of the `warren` program saves: scripts and host programs leave nothing behind.
/// Plays one game on a server inside this process. Throws as `visit` does.
Goodbye playLocally(const game::NamedGame& game, Display display, PrintController::Stdin source);

}  // namespace warren::client
