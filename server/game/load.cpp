#include "server/game/load.hpp"

#include "common/text.hpp"
#include "server/game/file/parser.hpp"
#include "server/game/file/reading.hpp"

namespace warren::game {
namespace {

const Format& formatOf(const SourceFile& file, GameKinds kinds, Problems& problems) {
    const Format* best = nullptr;
    int bestScore = 0;
    for (const GameKind* kind : kinds) {
        for (const Format& format : kind->formats) {
            if (const int score = format.resemblance(file); score > bestScore) {
                best = &format;
                bestScore = score;
            }
        }
    }
    if (best != nullptr) {
        return *best;
    }
    Parser parser{file, problems};
    parser.skipComments();
    constexpr std::string_view kExpected = "a height and a width, or the segment where a level starts";
    if (parser.rest().empty()) {
        parser.stop(1, {"an empty file", kExpected});
    }
    parser.stop(parser.rest().front().number, {quote(parser.rest().front().text), kExpected});
}

}  // namespace

LoadResult readGame(const std::string& path, const FileSource& files, Severity least, GameKinds kinds) {
    Reading reading{files, least};
    LoadResult result;
    try {
        const SourceFile file = reading.open(path);
        const Format& format = formatOf(file, kinds, reading.problems());
        result.isPart = format.isPart;
        result.game = format.read(file, reading);
    } catch (const FileError& error) {
        reading.problems().add(unreadable(path, error.what()));
    } catch (const ReadingStopped&) {
        result.game = nullptr;
    }
    result.problems = reading.problems().sorted();
    return result;
}

std::shared_ptr<const Game> loadGame(const std::string& path, const FileSource& files, GameKinds kinds) {
    LoadResult result = readGame(path, files, Severity::Error, kinds);
    if (!result.game) {
        throw LoadError{result.problems.front()};
    }
    return std::move(result.game);
}

}  // namespace warren::game
