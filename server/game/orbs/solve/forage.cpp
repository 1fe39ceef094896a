#include "server/game/orbs/solve/forage.hpp"

#include <algorithm>

#include "server/game/orbs/solve/maze.hpp"
#include "server/game/orbs/solve/solve.hpp"

namespace warren::game::orbs {
namespace {

constexpr int kStepsAtOnce = 3;
// An item that another is nearer to counts as this many steps further away.
constexpr int kContestedPenalty = 8;

// Only a hard player hunts, and only what it can reach while its power lasts.
std::optional<Spot> nearestPrey(const Forager& forager, const Maze& maze, const Flood& flood) {
    std::vector<Spot> prey;
    for (const Player& other : forager.others) {
        if (other.power == 0) {
            prey.push_back(maze.spotOf(other.position));
        }
    }
    for (const auto& [where, things] : forager.field.board().things) {
        if (maze[maze.spotOf(where)].enemy) {
            prey.push_back(maze.spotOf(where));
        }
    }
    std::erase_if(prey, [&](Spot spot) {
        return !flood.reached(spot) || flood.distance(spot) >= forager.player.power;
    });
    const auto nearest = std::ranges::min_element(prey, {}, [&](Spot spot) { return flood.distance(spot); });
    return nearest == prey.end() ? std::nullopt : std::optional{*nearest};
}

std::optional<Spot> bestPickingOf(const Forager& forager, const Maze& maze, const Flood& flood,
                                  bool wantsOrbs) {
    const bool mindsOthers = forager.sharing == Sharing::Together || forager.skill == Skill::Hard;
    std::optional<std::pair<int, Spot>> best;
    for (const auto& entry : forager.field.board().things) {
        const Spot spot = maze.spotOf(entry.where);
        const Tile tile = maze[spot];
        if (!flood.reached(spot) || !(tile.orb ? wantsOrbs : tile.item && !tile.enemy)) {
            continue;
        }
        const bool contested = mindsOthers && std::ranges::any_of(forager.others, [&](const Player& other) {
                                   return stepsBetween(other.position, entry.where) < flood.distance(spot);
                               });
        const std::pair choice{flood.distance(spot) + (contested ? kContestedPenalty : 0), spot};
        best = std::min(best.value_or(choice), choice);
    }
    return best ? std::optional{best->second} : std::nullopt;
}

// The solver knows nothing of the others, who may be standing in its way.
bool runsIntoSomeone(const Forager& forager, Route route) {
    for (Point cell = forager.player.position; !route.empty() && forager.sharing == Sharing::Against;) {
        cell = cell + offsetOf(directionOf(takeFirst(route)));
        if (std::ranges::count(forager.others, cell, &Player::position) > 0) {
            return true;
        }
    }
    return false;
}

}  // namespace

Route forage(const Forager& forager, SearchBudget& budget) {
    const std::optional<Maze> maze = Maze::of(forager.field, budget);
    if (!maze) {
        return {};
    }
    const bool against = forager.sharing == Sharing::Against;
    Flood flood{*maze};
    flood.fill(maze->spotOf(forager.player.position), [&](Spot spot) {
        const auto standsThere = [&](const Player& other) { return maze->spotOf(other.position) == spot; };
        return !(*maze)[spot].blocks() && !(against && std::ranges::any_of(forager.others, standsThere));
    });
    const bool hunts = against && forager.skill == Skill::Hard;
    // With power in hand, the solver knows what it was taken for.
    std::optional<Spot> target =
        forager.player.power > 1 && !against
            ? std::nullopt
            : bestPickingOf(forager, *maze, flood, hunts && forager.player.power == 0);
    if (const auto prey = hunts ? nearestPrey(forager, *maze, flood) : std::nullopt) {
        target = prey;
    }
    Route route;
    if (!target) {
        route = firstOf(solveBoard(forager.field, forager.player, budget).route, kFullPower);
        if (route.empty() || runsIntoSomeone(forager, route)) {
            route.clear();
            target = bestPickingOf(forager, *maze, flood, against);
        }
    }
    if (target) {
        for (const Direction direction : flood.walkTo(*target)) {
            extend(route, actionOf(direction));
        }
        route = firstOf(route, kStepsAtOnce);
    }
    return route;
}

}  // namespace warren::game::orbs
