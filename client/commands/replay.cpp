#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/visit.hpp"
#include "common/standard_streams.hpp"
#include "server/game/file/file_source.hpp"
#include "server/game/file/problems.hpp"
#include "server/match/run_file.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {

ExitStatus replay(const ReplayOptions& options) {
    std::string bytes;
    try {
        bytes = game::readFile(options.file, match::kLargestRunFile);
    } catch (const game::FileError& error) {
        throw game::LoadError{game::unreadable(options.file, error.what())};
    }
    match::RunRecord run = match::readRunFile(options.file, bytes);
    if (chooseDisplay(options.print) == Display::Print) {
        ui::writeTranscript(run, writeStandardOutput);
        return ExitStatus::Done;
    }
    const auto link = openReplayLink(std::move(run));
    return conclude(visit(*link, {Display::FullScreen, "", "replay this"}, PrintController::Stdin::Owned));
}

}  // namespace warren::client
