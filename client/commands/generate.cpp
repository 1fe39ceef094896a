#include "server/game/generate.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <limits>

#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"

namespace warren::client {
namespace {

namespace fs = std::filesystem;

std::uint64_t seedOf(const std::string& text) {
    if (const auto seed = parseNumber<std::uint64_t>(text)) {
        return *seed;
    }
    throw std::invalid_argument{fmt::format("{} is not a seed; expected a whole number from 0 to {}",
                                            quote(text), std::numeric_limits<std::uint64_t>::max())};
}

bool mayReplace(const fs::path& path) {
    std::error_code error;
    // Where even this cannot be told, writing fails too, and says why.
    if (!exists(fs::symlink_status(path, error))) {
        return true;
    }
    try {
        return game::isAsGenerated(game::DiskFiles{}.read(path.string()));
    } catch (const game::FileError&) {
        return false;
    }
}

void writeGame(const fs::path& folder, const game::GeneratedGame& made) {
    // All are looked at first, so that a refusal changes nothing.
    for (const auto& [name, text] : made.files) {
        if (!mayReplace(folder / name)) {
            throw std::invalid_argument{
                fmt::format("{} was edited, or not generated, so nothing was written. Move it, or choose "
                            "another --out.",
                            (folder / name).string())};
        }
    }
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw std::system_error{error, "cannot make the folder " + folder.string()};
    }
    for (const auto& [name, text] : made.files) {
        writeFile((folder / name).string(), text, IfExists::Replace);
    }
}

// So that the command which is shown can be pasted.
std::string shellWord(const std::string& path) {
    std::string word = path.starts_with('-') ? "./" + path : path;
    if (lowered(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./") == std::string::npos) {
        return word;
    }
    std::string quoted;
    for (const char byte : word) {
        quoted += byte == '\'' ? std::string_view{"'\\''"} : std::string_view{&byte, 1};
    }
    return fmt::format("'{}'", quoted);
}

}  // namespace

ExitStatus generate(const GenerateOptions& options) {
    if (options.folder.empty()) {
        throw std::invalid_argument{"--out is empty; expected a folder"};
    }
    const game::GeneratedGame made =
        game::generateGame(options.kind, seedOf(options.seed),
                           game::difficultyNamed(options.difficulty).value_or(game::Difficulty::Unrated));
    const std::string entry{game::kEntryFile};
    const auto loaded = game::loadGame(entry, game::MemoryFiles{made.files});
    writeGame(options.folder, made);
    writeStandardOutput(fmt::format("Made {} ({} {}, par {}). Play it: warren play {}\n", made.title,
                                    options.difficulty, options.kind, counted(made.par, loaded->kind().unit),
                                    printable(shellWord((fs::path{options.folder} / entry).string()))));
    return ExitStatus::Done;
}

}  // namespace warren::client
