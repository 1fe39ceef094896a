#include <fmt/core.h>

#include "client/commands/commands.hpp"
#include "client/commands/progress_line.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/local_play.hpp"
#include "client/visit.hpp"
#include "common/standard_streams.hpp"
#include "server/game/file/file_source.hpp"
#include "server/game/file/problems.hpp"
#include "server/game/review/reviewer.hpp"
#include "server/match/run_file.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {
namespace {

// The replay link finds its one run under any code.
constexpr std::string_view kAnyRunCode = "AAAAAAAAAA";

match::RunRecord runInFile(const std::string& path) {
    try {
        return match::readRunFile(path, game::readFile(path, match::kLargestRunFile));
    } catch (const game::FileError& error) {
        throw game::LoadError{game::unreadable(path, error.what())};
    }
}

ExitStatus visitRun(match::RunRecord run, Display display, std::string_view command) {
    const auto link = openReplayLink(std::move(run));
    return conclude(visit(*link, {display, localPlayerName(""), fmt::format("{} {}", command, kAnyRunCode)},
                          PrintController::Stdin::Owned));
}

}  // namespace

ExitStatus replay(const ReplayOptions& options) {
    match::RunRecord run = runInFile(options.file);
    if (chooseDisplay(options.print) == Display::Print) {
        ui::writeTranscript(run, writeStandardOutput);
        return ExitStatus::Done;
    }
    return visitRun(std::move(run), Display::FullScreen, "replay");
}

ExitStatus ghost(const ReplayOptions& options) {
    return visitRun(runInFile(options.file), chooseDisplay(options.print), "ghost");
}

ExitStatus review(const ReviewOptions& options) {
    const match::RunRecord run = runInFile(options.file);
    try {
        game::Reviewer reviewer{run.game.game, match::actionsOf(*lastAttemptOf(run))};
        for (TransientLine status; !reviewer.isDone();) {
            reviewer.workForAWhile();
            status.show(ui::reviewingAt(reviewer.percentDone()));
        }
        const app::RunReview found{run.game, std::make_shared<const game::Review>(reviewer.review())};
        writeStandardOutput(ui::wholeOf(ui::partsOf(found)));
    } catch (const Refusal& refusal) {
        throw std::invalid_argument{ui::problemOf(refusal)};
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
