#include "server/game/orbs/write.hpp"

#include <fmt/core.h>

namespace warren::game::orbs {

Files filesOf(const Board& board) {
    const auto& [left, right, up, down, quit] = board.keys;
    std::string text = fmt::format("{}{} {}\n{} {} {} {} {}\n{} {} {} {}\n", headingText(board.heading),
                                   board.size.height, board.size.width, left, right, up, down, quit,
                                   board.icon, board.poweredIcon, board.start.y, board.start.x);
    const auto add = [&](bool isThere, char tag, Point where) {
        text += isThere ? fmt::format("{} {} {}\n", tag, where.y, where.x) : "";
    };
    for (const Building& building : board.buildings.touching({{}, board.size})) {
        add(true, 'B', building.corner);
    }
    for (const auto& [where, things] : board.things) {
        add(things.enemy, 'E', where);
        add(things.item, 'I', where);
        add(things.orb, 'P', where);
    }
    return {{std::string{kEntryFile}, text}};
}

}  // namespace warren::game::orbs
