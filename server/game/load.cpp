#include "server/game/load.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "server/game/file/parser.hpp"
#include "server/game/file/reading.hpp"
#include "server/game/generator.hpp"
#include "server/game/orbs/format.hpp"
#include "server/game/orbs/generate/generate.hpp"
#include "server/game/portals/format.hpp"
#include "server/game/portals/generate/generate.hpp"

namespace warren::game {
namespace {

// A new kind of game is added here, and nowhere else outside its folder.
constexpr std::array kFormats{&orbs::kBoardFormat, &portals::kGameFormat, &portals::kLevelFormat};
constexpr std::array kGenerators{&orbs::kGenerator, &portals::kGenerator};

const Format& formatOf(const SourceFile& file, Problems& problems) {
    const Format* best = *std::ranges::max_element(
        kFormats, {}, [&](const Format* format) { return format->resemblance(file); });
    if (best->resemblance(file) > 0) {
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

std::span<const Generator* const> generators() {
    return kGenerators;
}

LoadResult readGame(const std::string& path, const FileSource& files, Severity least) {
    Reading reading{files, least};
    LoadResult result;
    try {
        const SourceFile file = reading.open(path);
        const Format& format = formatOf(file, reading.problems());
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

std::shared_ptr<const Game> loadGame(const std::string& path, const FileSource& files) {
    LoadResult result = readGame(path, files);
    if (!result.game) {
        throw LoadError{result.problems.front()};
    }
    return std::move(result.game);
}

}  // namespace warren::game
