#include "client/local_play.hpp"

#include <pwd.h>
#include <unistd.h>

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

// NOLINTBEGIN(concurrency-mt-unsafe): nothing here sets the environment, or looks up another user.
std::string localPlayerName(const std::string& chosen) {
    if (!chosen.empty()) {
        return chosen;
    }
    if (const char* user = std::getenv("USER"); user != nullptr && *user != '\0') {
        return asLocalName(user);
    }
    const passwd* account = getpwuid(getuid());
    return account != nullptr ? asLocalName(account->pw_name) : "";
}
// NOLINTEND(concurrency-mt-unsafe)

Goodbye playLocally(game::Catalogue games, const std::string& opening, Display display,
                    PrintController::Stdin source, const std::string& name) {
    const bool saves = display == Display::FullScreen && source == PrintController::Stdin::Owned;
    const auto link = openLocalLink(std::move(games), saves ? LocalSaving::On : LocalSaving::Off);
    // Without scores the name shows nowhere, and checking it would load ICU's tables into a host program.
    return visit(*link,
                 {.display = display, .name = saves ? localPlayerName(name) : name, .opening = opening},
                 source);
}

}  // namespace warren::client
