#include "server/game/orbs/draw.hpp"

#include "server/game/status.hpp"

namespace warren::game::orbs {
namespace {

constexpr Cell kItem{'$', Style::Yellow | Style::Bold};
constexpr Cell kOrb{'*', Style::Cyan | Style::Bold};
constexpr Cell kEnemy{'X', Style::Red | Style::Bold};
constexpr Cell kDead{'@', Style::Red | Style::Reverse};
constexpr Style kUnpowered = Style::Green | Style::Bold;
constexpr Style kPowered = Style::Cyan | Style::Bold | Style::Reverse;
constexpr char kBuildingWall = '-';

// On a shared cell the danger must show.
Cell cellOf(Things things) {
    if (things.enemy) {
        return kEnemy;
    }
    return things.item ? kItem : kOrb;
}

Cell cellOf(const Player& player, const Board& board) {
    if (player.dead) {
        return kDead;
    }
    return player.power > 0 ? Cell{board.poweredIcon, kPowered} : Cell{board.icon, kUnpowered};
}

}  // namespace

void drawFrame(Frame& frame, const Field& field, const Player& player) {
    const Board& board = field.board();
    drawStatus(frame, {{"Score", player.score}, {"Items remaining", field.itemsLeft()}});
    frame.grid.reset({{}, board.size});
    const auto put = frame.grid.putter();
    auto isCleared = field.cleared().begin();
    for (const auto& [where, things] : board.things) {
        if (!*isCleared++) {
            put(where, cellOf(things));
        }
    }
    board.buildings.draw(frame.grid, kBuildingWall);
    frame.grid.put(player.position, cellOf(player, board));
    frame.focus = player.position;
}

std::vector<LegendEntry> legendOf(const Board& board) {
    return {
        {{board.icon, kUnpowered}, "you"},
        {{board.poweredIcon, kPowered}, "you, with power"},
        {kItem, "an item"},
        {kOrb, "a power orb"},
        {kEnemy, "an enemy"},
        {{kBuildingWall}, "a building; its door && is solid too"},
    };
}

}  // namespace warren::game::orbs
