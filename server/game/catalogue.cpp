#include "server/game/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::game {
namespace {

namespace fs = std::filesystem;

std::string_view lastPart(std::string_view name) {
    return name.substr(name.rfind('/') + 1);
}

std::string_view folderPart(std::string_view name) {
    return name.substr(0, name.size() - lastPart(name).size());
}

std::vector<fs::path> textFilesBelow(const std::string& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry{folder, fs::directory_options::skip_permission_denied, error};
    for (; !error && entry != fs::recursive_directory_iterator{}; entry.increment(error)) {
        std::error_code unknownType;
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (lowered(entry->path().extension().string()) == ".txt" &&
                   !entry->is_directory(unknownType)) {
            files.push_back(entry->path());
        }
    }
    if (error) {
        throw std::invalid_argument{
            fmt::format("cannot read the folder of games {}: {}", printable(folder), error.message())};
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::string_view NamedGame::folder() const {
    return folderPart(name);
}

const std::string& NamedGame::title() const {
    const std::string& given = game->description().heading.title;
    return given.empty() ? name : given;
}

Catalogue::Catalogue(std::vector<NamedGame> games) : games_{std::move(games)} {
    std::map<std::string, Difficulty> easiestInFolder;
    const auto difficultyOf = [](const NamedGame& entry) {
        return entry.game->description().heading.difficulty;
    };
    for (const NamedGame& entry : games_) {
        Difficulty& easiest =
            easiestInFolder.try_emplace(std::string{folderPart(entry.name)}, Difficulty::Unrated)
                .first->second;
        easiest = std::min(easiest, difficultyOf(entry));
    }
    std::ranges::sort(games_, {}, [&](const NamedGame& entry) {
        const std::string_view folder = folderPart(entry.name);
        return std::tuple{easiestInFolder.at(std::string{folder}), folder, difficultyOf(entry),
                          lastPart(entry.name)};
    });
}

const NamedGame& Catalogue::find(std::string_view name) const {
    const std::string lowName = lowered(name);
    // The strictest test that anything passes decides.
    const std::initializer_list<std::function<bool(std::string_view)>> tests{
        [&](std::string_view whole) { return whole == name; },
        [&](std::string_view whole) { return lastPart(whole) == name; },
        [&](std::string_view whole) {
            return lowered(whole) == lowName || lowered(lastPart(whole)) == lowName;
        },
    };
    for (const auto& fits : tests) {
        const auto first = std::ranges::find_if(games_, fits, &NamedGame::name);
        if (first == games_.end()) {
            continue;
        }
        const auto second = std::ranges::find_if(std::next(first), games_.end(), fits, &NamedGame::name);
        if (second != games_.end()) {
            throw Refusal{Reason::AmbiguousGame, {std::string{name}, first->name, second->name}};
        }
        return *first;
    }
    throw Refusal{Reason::NoSuchGame, {std::string{name}}};
}

Catalogue scanGames(const std::string& folder, const std::function<void(const std::string&)>& skipped) {
    std::vector<NamedGame> games;
    for (const fs::path& path : textFilesBelow(folder)) {
        std::string name = path.lexically_relative(folder).replace_extension().generic_string();
        const LoadResult result = readGame(path.string());
        if (!result.game) {
            skipped(describe(result.problems.front()));
        } else if (printable(name) != name || trim(name) != name) {
            skipped(printable(path.string()) + ": error: its name cannot be typed");
        } else if (!result.isPart) {
            games.push_back({std::move(name), result.game});
        }
    }
    return Catalogue{std::move(games)};
}

std::string bundledGamesFolder() {
    std::error_code error;
    const fs::path programFolder = fs::read_symlink("/proc/self/exe", error).parent_path();
    // A build folder has a link to the games; an installed program has them at a fixed offset.
    const fs::path built = programFolder / "game_files";
    return fs::is_directory(built, error) ? built
                                          : (programFolder / WARREN_GAMES_FROM_BINDIR).lexically_normal();
}

}  // namespace warren::game
