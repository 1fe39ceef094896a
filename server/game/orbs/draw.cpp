#include "server/game/orbs/draw.hpp"

#include "server/game/status.hpp"

namespace warren::game::orbs {
namespace {

constexpr Cell kDead{'@', Style::Red | Style::Reverse};
constexpr Style kPowered = Style::Cyan | Style::Bold | Style::Reverse;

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

void drawField(Grid& grid, const Field& field) {
    const Board& board = field.board();
    grid.reset({{}, board.size});
    const auto put = grid.putter();
    for (std::size_t index = 0; index < board.things.size(); ++index) {
        if (!field.isCleared(index)) {
            put(board.things[index].where, cellOf(board.things[index].value));
        }
    }
    board.buildings.draw(grid, kBuildingWall);
}

}  // namespace

std::optional<Picture> pictureIfCrowded(const Board& board) {
    // So its grid takes no more memory than the things do.
    constexpr std::size_t kMostCellsForEachThing = 8;
    if (board.things.size() * kMostCellsForEachThing < board.size.area()) {
        return std::nullopt;
    }
    Picture picture;
    drawField(picture.grid, Field{board});
    picture.cells.reserve(board.things.size());
    for (const auto& entry : board.things) {
        picture.cells.push_back(static_cast<std::uint32_t>(picture.grid.indexOf(entry.where)));
    }
    return picture;
}

void drawFrame(Frame& frame, const Field& field, const Player& player) {
    const Board& board = field.board();
    drawStatus(frame, {{"Score", player.score}, {"Items remaining", field.itemsLeft()}});
    if (board.picture) {
        frame.grid = board.picture->grid;
        field.forEachCleared([cells = std::span{board.picture->cells},
                              set = frame.grid.setter()](std::size_t index) { set(cells[index], {}); });
    } else {
        drawField(frame.grid, field);
    }
    frame.grid.put(player.position, cellOf(player, board));
    frame.focus = player.position;
}

std::vector<LegendEntry> legendOf(char icon, char poweredIcon) {
    return {
        {{icon, kUnpowered}, "player", "you"},
        {{poweredIcon, kPowered}, "powered player", "you, with power"},
        {kItem, "item", "an item"},
        {kOrb, "orb", "a power orb"},
        {kEnemy, "enemy", "an enemy"},
        {{kBuildingWall}, "building", "a building; its door && is solid too"},
        {kDoor, "door"},
        {kDead, "dead player"},
    };
}

}  // namespace warren::game::orbs
