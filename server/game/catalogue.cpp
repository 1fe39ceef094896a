#include "server/game/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/kind.hpp"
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
    for (std::size_t place = 0; place < games_.size(); ++place) {
        index(place);
    }
}

void Catalogue::index(std::size_t place) {
    const NamedGame& entry = games_[place];
    byName_[lowered(entry.name)].push_back(place);
    if (!entry.folder().empty()) {
        byName_[lowered(lastPart(entry.name))].push_back(place);
    }
    byVersion_[entry.game->version()].push_back(place);
    widestName_ = std::max(widestName_, displayWidth(entry.name));
    widestLastPart_ = std::max(widestLastPart_, displayWidth(lastPart(entry.name)));

    const GameKind& kind = entry.game->kind();
    const std::array passes{true, kind.coop != nullptr, kind.versus != nullptr};
    for (std::size_t filter = 0; filter < passes.size(); ++filter) {
        auto& [rows, gameRows, firstArena] = outlines_.at(filter);
        if (!passes.at(filter)) {
            continue;
        }
        if (rows.empty() || games_[rows.back().game].folder() != entry.folder()) {
            rows.push_back({place, true});
        }
        if (!firstArena && entry.folder() == "arenas/") {
            firstArena = static_cast<int>(gameRows.size());
        }
        gameRows.push_back(static_cast<int>(rows.size()));
        rows.push_back({place, false});
    }
}

bool Catalogue::hasName(std::string_view name) const {
    return byName_.contains(lowered(name));
}

const NamedGame& Catalogue::find(std::string_view name) const {
    const auto alike = byName_.find(lowered(name));
    if (alike == byName_.end()) {
        throw Refusal{Reason::NoSuchGame, {std::string{name}}};
    }
    // The strictest test that anything passes decides.
    const auto strictness = [&](std::size_t place) {
        return std::pair{games_[place].name == name, lastPart(games_[place].name) == name};
    };
    const std::vector<std::size_t>& places = alike->second;
    const auto first = std::ranges::max_element(places, {}, strictness);
    const auto second = std::ranges::find(std::next(first), places.end(), strictness(*first), strictness);
    if (second != places.end()) {
        throw Refusal{Reason::AmbiguousGame, {std::string{name}, games_[*first].name, games_[*second].name}};
    }
    return games_[*first];
}

const NamedGame* Catalogue::findExactly(std::string_view name) const {
    if (const auto alike = byName_.find(lowered(name)); alike != byName_.end()) {
        for (const std::size_t place : alike->second) {
            if (games_[place].name == name) {
                return &games_[place];
            }
        }
    }
    return nullptr;
}

bool Catalogue::contains(const NamedGame& game) const {
    const NamedGame* listed = findExactly(game.name);
    return listed != nullptr && listed->game == game.game;
}

std::span<const std::size_t> Catalogue::placesOf(const std::string& version) const {
    const auto found = byVersion_.find(version);
    return found == byVersion_.end() ? std::span<const std::size_t>{} : found->second;
}

const NamedGame* Catalogue::findVersion(const std::string& version) const {
    const std::span<const std::size_t> places = placesOf(version);
    return places.empty() ? nullptr : &games_[places.front()];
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
