#include "server/session/replay/replay.hpp"

#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/visit.hpp"
#include "server/game/file/file_source.hpp"
#include "server/game/file/problems.hpp"
#include "server/session/replay/run_file.hpp"

namespace warren::client {

ExitStatus replay(const ReplayOptions& options) {
    std::string bytes;
    try {
        bytes = game::readFile(options.file, session::kLargestRunFile);
    } catch (const game::FileError& error) {
        throw game::LoadError{game::unreadable(options.file, error.what())};
    }
    session::RunRecord run = session::readRunFile(options.file, bytes);
    if (chooseDisplay(options.print) == Display::Print) {
        writeTranscript(run, [](std::string_view text) { std::cout << text; });
        return ExitStatus::Done;
    }
    const auto link = openReplayLink(std::move(run));
    return conclude(visit(*link, {Display::FullScreen, "", "replay this"}, PrintController::Stdin::Owned));
}

}  // namespace warren::client
