#include "client/commands/support.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <system_error>

#include "client/link/link.hpp"
#include "client/local_play.hpp"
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

void writeFile(const std::string& path, std::string_view text, IfExists ifExists) {
    std::FILE* file = std::fopen(path.c_str(), ifExists == IfExists::Fail ? "wxe" : "we");
    if (file == nullptr) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + path};
    }
    int reason = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : errno;
    if (std::fclose(file) != 0 && reason == 0) {
        reason = errno;
    }
    if (reason != 0) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        throw std::system_error{reason, std::generic_category(), "cannot write " + path};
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
