#include "server/game/load.hpp"

#include "common/text.hpp"
#include "server/game/file/parser.hpp"
#include "server/game/file/reading.hpp"

namespace warren::game {
namespace {

std::pair<const GameKind*, const Format*> formatOf(const SourceFile& file, GameKinds kinds,
                                                   Problems& problems) {
    std::pair<const GameKind*, const Format*> best;
    int bestScore = 0;
    for (const GameKind* kind : kinds) {
        for (const Format& format : kind->formats) {
            if (const int score = format.resemblance(file); score > bestScore) {
                best = {kind, &format};
                bestScore = score;
            }
        }
    }
    if (bestScore > 0) {
        return best;
    }
    Parser parser{file, problems};
    parser.skipComments();
    constexpr std::string_view kExpected = "a height and a width, or the segment where a level starts";
    if (parser.rest().empty()) {
        parser.stop(1, {"an empty file", kExpected});
    }
    parser.stop(parser.rest().front().number, {quote(parser.rest().front().text), kExpected});
}

// What goes wrong is among the reading's problems.
void readWith(Reading& reading, const std::string& path, GameKinds kinds,
              const std::function<void(const GameKind&, const Format&, const SourceFile&)>& read) {
    try {
        const SourceFile file = reading.open(path);
        const auto [kind, format] = formatOf(file, kinds, reading.problems());
        read(*kind, *format, file);
    } catch (const FileError& error) {
        reading.problems().add(unreadable(path, error.what()));
    } catch (const ReadingStopped&) {
        return;
    }
}

}  // namespace

LoadResult readGame(const std::string& path, const FileSource& files, Severity least, GameKinds kinds) {
    Reading reading{files, least};
    LoadResult result;
    readWith(reading, path, kinds,
             [&](const GameKind& /*kind*/, const Format& format, const SourceFile& file) {
                 result.isPart = format.isPart;
                 result.game = format.read(file, reading);
             });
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

std::unique_ptr<Draft> loadDraft(const std::string& path, const FileSource& files) {
    Reading reading{files, Severity::Error};
    reading.problems().allowNoItems();
    std::unique_ptr<Draft> draft;
    readWith(reading, path, builtInKinds(),
             [&](const GameKind& kind, const Format& format, const SourceFile& file) {
                 if (format.readDraft == nullptr) {
                     throw FileError{"the editor does not know this kind of game"};
                 }
                 draft = format.readDraft(kind, file, reading);
             });
    if (!draft) {
        throw LoadError{reading.problems().sorted().front()};
    }
    return draft;
}

}  // namespace warren::game
