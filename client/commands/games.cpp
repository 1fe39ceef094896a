#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "server/ui/wording/games.hpp"

namespace warren::client {

ExitStatus games() {
    for (const std::string& line : ui::tableOf(bundledGames())) {
        std::cout << line << '\n';
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
