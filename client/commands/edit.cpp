#include <fmt/core.h>

#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/game_on_disk.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/programs/process.hpp"
#include "client/visit.hpp"
#include "common/standard_streams.hpp"
#include "common/unicode.hpp"
#include "server/game/load.hpp"

namespace warren::client {
namespace {

std::string pictureIn(const std::string& path) {
    std::string bytes;
    try {
        if (path == "-") {
            bytes.resize(game::kLargestFile + 1);
            bytes.resize(static_cast<std::size_t>(std::cin.read(bytes.data(), std::ssize(bytes)).gcount()));
        } else {
            bytes = game::DiskFiles{}.read(path);
        }
        if (bytes.size() > game::kLargestFile) {
            throw game::FileError{"it is larger than 4 MB"};
        }
    } catch (const game::FileError& error) {
        throw game::LoadError{game::unreadable(path, error.what())};
    }
    return bytes;
}

}  // namespace

ExitStatus edit(const EditOptions& options) {
    GameOnDisk file{options.file, options.kind};
    if (chooseDisplay(false) != Display::FullScreen) {
        throw std::invalid_argument{"the editor needs a terminal. A script can use 'warren import'."};
    }
    // However the visit ends, and once the terminal is as it was.
    const auto remind = [&options](const GameOnDisk* open) {
        if (open->keepsWork()) {
            std::cerr << "Your unsaved work is kept. To go on: warren edit "
                      << printable(shellPath(options.file)) << '\n';
        }
    };
    const std::unique_ptr<const GameOnDisk, decltype(remind)> reminder{&file, remind};
    return conclude(
        visit(*openEditorLink(file), {Display::FullScreen, "", "edit"}, PrintController::Stdin::Owned));
}

ExitStatus importPicture(const ImportOptions& options) {
    const game::Files files = game::importPicture(options.picture, pictureIn(options.picture))->files();
    const std::shared_ptr<const game::Game> made = game::loadFiles(files);
    writeFile(options.file, files.begin()->second, IfExists::Fail);
    game::SearchBudget budget{std::chrono::seconds{1}};
    writeStandardOutput(fmt::format("Made {}: {}, {}; {}.\nTo go on: warren edit {}\n",
                                    printable(options.file), made->kind().name, made->description().size,
                                    describe(totalOf(solveGame(*made, budget)), made->kind().unit),
                                    printable(shellPath(options.file))));
    return ExitStatus::Done;
}

}  // namespace warren::client
