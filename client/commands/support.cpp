#include "client/commands/support.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <iostream>
#include <limits>
#include <system_error>

#include "client/link/link.hpp"
#include "client/local_play.hpp"
#include "common/text.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {

game::Catalogue bundledGames() {
    return game::scanGames(game::bundledGamesFolder(),
                           [](const std::string& why) { std::cerr << why << '\n'; });
}

bool isGameFile(const std::string& fileOrName) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(fileOrName, error);
    return fileOrName.ends_with(".txt") || (exists(status) && !is_directory(status));
}

game::NamedGame findBundled(const game::Catalogue& games, const std::string& name) {
    try {
        return games.find(name);
    } catch (const Refusal& unknown) {
        throw std::invalid_argument{fmt::format("{} Give a game file's path, or a name from 'warren games'.",
                                                ui::problemOf(unknown))};
    }
}

game::NamedGame findGame(const std::string& fileOrName) {
    return isGameFile(fileOrName) ? gameInFile(fileOrName) : findBundled(bundledGames(), fileOrName);
}

std::uint64_t seedOf(const std::string& text) {
    if (const auto seed = parseNumber<std::uint64_t>(text)) {
        return *seed;
    }
    throw std::invalid_argument{fmt::format("{} is not a seed; expected a whole number from 0 to {}",
                                            quote(text), std::numeric_limits<std::uint64_t>::max())};
}

ExitStatus conclude(const Goodbye& goodbye) {
    switch (goodbye.reason) {
        case CloseReason::Refused: throw std::invalid_argument{goodbye.message};
        case CloseReason::Stopping:
        case CloseReason::Dropped: throw LinkError{goodbye.message};
        case CloseReason::Done: break;
    }
    if (!goodbye.message.empty()) {
        std::cerr << goodbye.message << '\n';
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
