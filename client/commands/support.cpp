#include "client/commands/support.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <iostream>

#include "client/link/link.hpp"
#include "client/local_play.hpp"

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
    } catch (const game::UnknownGame& unknown) {
        throw std::invalid_argument{
            fmt::format("{} Give a game file's path, or a name from 'warren games'.", unknown.what())};
    }
}

ExitStatus conclude(const Goodbye& goodbye) {
    switch (goodbye.parting) {
        case Parting::Refused: throw std::invalid_argument{goodbye.reason};
        case Parting::Stopping:
        case Parting::Dropped: throw LinkError{goodbye.reason};
        case Parting::Done: break;
    }
    if (!goodbye.reason.empty()) {
        std::cerr << goodbye.reason << '\n';
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
