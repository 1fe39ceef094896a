#include "client/commands/support.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <iostream>

#include "client/link/link.hpp"
#include "client/local_play.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {

game::Catalogue bundledGames() {
    return game::scanGames(game::bundledGamesFolder(),
                           [](const std::string& why) { std::cerr << why << '\n'; });
}

game::NamedGame findGame(const std::string& fileOrName) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(fileOrName, error);
    const bool looksLikeFile = fileOrName.ends_with(".txt") || (exists(status) && !is_directory(status));
    if (looksLikeFile) {
        return gameInFile(fileOrName);
    }
    try {
        return bundledGames().find(fileOrName);
    } catch (const Refusal& unknown) {
        throw std::invalid_argument{fmt::format("{} Give a game file's path, or a name from 'warren games'.",
                                                ui::problemOf(unknown))};
    }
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
