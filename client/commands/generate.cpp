#include "server/game/generate.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/programs/process.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"

namespace warren::client {
namespace {

namespace fs = std::filesystem;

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
    makeFolder(folder.string());
    for (const auto& [name, text] : made.files) {
        writeFile((folder / name).string(), text, IfExists::Replace);
    }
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
                                    printable(shellPath((fs::path{options.folder} / entry).string()))));
    return ExitStatus::Done;
}

}  // namespace warren::client
