#include "server/game/file/checks.hpp"

#include <fmt/core.h>

#include <map>

namespace warren::game {

void checkStart(Parser& parser, int line, Point start, const Buildings& buildings) {
    if (const auto over = buildings.touching({start, {1, 1}}); !over.empty()) {
        parser.error(line, {fmt::format("the start inside the building of line {}", over.front().line),
                            "a free cell"});
    }
}

void checkOverlaps(Parser& parser, const std::vector<Building>& listed, const Buildings& buildings) {
    if (!parser.wantsWarnings()) {
        return;
    }
    std::map<Point, int> firstLines;
    for (const Building& building : listed) {
        const auto [first, isNew] = firstLines.try_emplace(building.corner, building.line);
        if (!isNew) {
            warnOfRepeat(parser, building.line, "building", first->second);
            continue;
        }
        for (const Building& other : buildings.touching({building.corner, kBuildingSize})) {
            if (const auto earlier = firstLines.find(other.corner);
                earlier != firstLines.end() && earlier != first) {
                parser.warn(building.line,
                            fmt::format("this building overlaps the one on line {}", earlier->second));
                break;
            }
        }
    }
}

void warnOfRepeat(Parser& parser, int line, std::string_view thing, int earlierLine) {
    if (parser.wantsWarnings()) {
        parser.warn(line,
                    fmt::format("this {} repeats the one on line {}, and counts once", thing, earlierLine));
    }
}

void checkCount(Parser& parser, int line, std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit) {
        parser.stop(
            line, {fmt::format("more than {} {}", limit, things), fmt::format("at most {} a level", limit)});
    }
}

}  // namespace warren::game
