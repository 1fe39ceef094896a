#include "server/game/file/checks.hpp"

#include <fmt/core.h>

namespace warren::game {

void checkStart(Parser& parser, int line, Point start, const Buildings& buildings) {
    if (const auto over = buildings.touching({start, {1, 1}}); !over.empty()) {
        parser.error(line, {fmt::format("the start inside the building of line {}", over.front().line),
                            "a free cell"});
    }
}

void checkCount(Parser& parser, int line, std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit) {
        parser.stop(
            line, {fmt::format("more than {} {}", limit, things), fmt::format("at most {} a level", limit)});
    }
}

}  // namespace warren::game
