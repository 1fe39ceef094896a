#include "server/game/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/progress_line.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::client {
namespace {

void printProblems(const std::vector<game::Problem>& problems) {
    std::string text;
    for (const game::Problem& problem : problems) {
        text += describe(problem) + '\n';
        if (!problem.excerpt.empty()) {
            text += fmt::format("{:>5} | {}\n", problem.line, problem.excerpt);
        }
    }
    std::cerr << text;
}

ExitStatus checkFile(const std::string& path, const CheckOptions& options) {
    ProgressLine progress{options.timeLimit};
    const game::CheckResult result = game::checkGame(path, progress.budget());
    progress.erase();
    printProblems(result.problems);

    const auto errors = std::ranges::count(result.problems, game::Severity::Error, &game::Problem::severity);
    const auto warnings = std::ssize(result.problems) - errors;
    const std::string warned = warnings > 0 ? ", " + counted(warnings, "warning") : "";
    if (!result.game) {
        writeStandardOutput(fmt::format("{}: {}{}\n", printable(path), counted(errors, "error"), warned));
        return ExitStatus::BadInput;
    }
    const game::GameKind& kind = result.game->kind();
    if (options.map && kind.chart != nullptr) {
        kind.chart(*result.game, writeStandardOutput);
    }
    writeStandardOutput(fmt::format("{}: valid {}, {}{}; {}\n", printable(path), kind.name,
                                    result.game->description().size, warned,
                                    describe(totalOf(result.solutions), kind.unit)));
    return options.strict && warnings > 0 ? ExitStatus::Failed : ExitStatus::Done;
}

}  // namespace

ExitStatus check(const CheckOptions& options) {
    ExitStatus worst = ExitStatus::Done;
    for (const std::string& file : options.files) {
        try {
            worst = std::max(worst, checkFile(file, options));
        } catch (const std::bad_alloc&) {
            std::cerr << "warren: out of memory, so " << printable(file) << " was not checked\n";
            worst = ExitStatus::GaveUp;
        }
    }
    return worst;
}

}  // namespace warren::client
