#include "server/game/check.hpp"

#include <optional>
#include <set>

#include "common/unicode.hpp"
#include "server/game/file/source_file.hpp"

namespace warren::game {
namespace {

constexpr int kLongestExcerpt = 100;

}  // namespace

CheckResult checkGame(const std::string& path, SearchBudget& budget, const FileSource& files) {
    LoadResult loaded = readGame(path, files, Severity::Warning);
    CheckResult result{loaded.game, std::move(loaded.problems), {}};
    if (result.game) {
        result.solutions = solveGame(*result.game, budget);
    }
    // A level that is listed twice has its problems once.
    std::set<std::string> reported;
    for (const Solution& solution : result.solutions) {
        if (!solution.obstacles.empty() && reported.insert(solution.obstacles.front().file).second) {
            result.problems.insert(result.problems.end(), solution.obstacles.begin(),
                                   solution.obstacles.end());
        }
    }
    sortByPlace(result.problems);
    std::optional<SourceFile> file;
    for (Problem& problem : result.problems) {
        if (problem.showsLine && (!file || file->path() != problem.file)) {
            file.emplace(problem.file, files.read(problem.file));
        }
        if (problem.showsLine && file) {
            problem.excerpt = shortened(file->textOfLine(problem.line), kLongestExcerpt);
        }
    }
    return result;
}

}  // namespace warren::game
