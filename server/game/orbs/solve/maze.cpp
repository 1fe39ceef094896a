#include "server/game/orbs/solve/maze.hpp"

#include <algorithm>
#include <utility>

namespace warren::game::orbs {

std::optional<Maze> Maze::of(const Field& field, SearchBudget& budget) {
    const Board& board = field.board();
    Maze maze;
    maze.width_ = static_cast<std::size_t>(board.size.width) + 2;
    maze.tiles_.assign(Size{board.size.height + 2, board.size.width + 2}.area(), {.wall = true});
    for (int y = 0; y < board.size.height; ++y) {
        for (int x = 0; x < board.size.width; ++x) {
            maze[maze.spotOf({y, x})].wall = !board.isOpen({y, x});
        }
    }
    Landmarks landmarks;
    for (std::size_t i = 0; i < board.things.size(); ++i) {
        const Things things = field.isCleared(i) ? Things{} : board.things[i].value;
        const Spot spot = maze.spotOf(board.things[i].where);
        maze[spot] = {maze[spot].wall, things.item, things.orb && !maze[spot].wall,
                      things.enemy && !things.orb};
        if (things.item) {
            landmarks.items.push_back(spot);
        }
    }
    Flood flood{maze};
    for (Spot spot = 0; spot < maze.size(); ++spot) {
        std::vector<Spot> prey = maze[spot].orb ? flood.preyAround(spot, kFullPower) : std::vector<Spot>{};
        if (!budget.spend(maze[spot].orb ? flood.cost() : 4)) {
            return std::nullopt;
        }
        maze[spot].orb = !prey.empty();
        if (maze[spot].orb) {
            landmarks.orbs.push_back(spot);
            landmarks.prey[spot] = std::move(prey);
        }
    }
    maze.landmarks_ = std::make_shared<const Landmarks>(std::move(landmarks));
    return maze;
}

void Maze::addItem(Spot spot) {
    if (!std::exchange(tiles_[spot].item, true)) {
        Landmarks landmarks = *landmarks_;
        landmarks.items.insert(std::ranges::lower_bound(landmarks.items, spot), spot);
        landmarks_ = std::make_shared<const Landmarks>(std::move(landmarks));
    }
}

void Flood::start(Spot source) {
    while (queued_ > 0) {
        marks_[queue_[--queued_]] = {};
    }
    given_ = 0;
    spread(source, 1);
}

Walk Flood::walkTo(Spot spot) const {
    Walk walk(static_cast<std::size_t>(distance(spot)));
    for (std::size_t i = walk.size(); i-- > 0;) {
        walk[i] = marks_[spot].cameBy;
        spot = maze_->beside(spot, opposite(walk[i]));
    }
    return walk;
}

std::vector<Spot> Flood::preyAround(Spot source, int power) {
    std::vector<Spot> prey;
    fill(source, [&](Spot spot) {
        if ((*maze_)[spot].enemy && distance(spot) < power) {
            prey.push_back(spot);
        }
        return distance(spot) + 1 < power;
    });
    return prey;
}

std::vector<Spot> hopelessItems(const Maze& maze, Flood& flood, Spot at, int power) {
    std::vector<bool> eaten(maze.size());
    const auto eat = [&](const std::vector<Spot>& prey) {
        for (const Spot enemy : prey) {
            eaten[enemy] = true;
            flood.spreadFrom(enemy);
        }
    };
    const std::vector<Spot> preyNow = flood.preyAround(at, power);
    flood.start(at);
    eat(preyNow);
    while (const std::optional<Spot> spot = flood.next()) {
        if (maze[*spot].orb) {
            eat(maze.preyOf(*spot));
        }
        if (!maze[*spot].enemy) {
            flood.spreadFrom(*spot);
        }
    }
    std::vector<Spot> hopeless;
    std::ranges::copy_if(maze.items(), std::back_inserter(hopeless), [&](Spot item) {
        return maze[item].item && (!flood.reached(item) || (maze[item].enemy && !eaten[item]));
    });
    return hopeless;
}

}  // namespace warren::game::orbs
