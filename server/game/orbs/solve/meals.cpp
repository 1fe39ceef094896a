#include "server/game/orbs/solve/meals.hpp"

#include <algorithm>
#include <set>

namespace warren::game::orbs {
namespace {

void insertSorted(std::vector<Spot>& spots, Spot spot) {
    if (const auto place = std::ranges::lower_bound(spots, spot); place == spots.end() || *place != spot) {
        spots.insert(place, spot);
    }
}

}  // namespace

std::vector<Meal> bestOf(std::vector<Meal> meals) {
    std::ranges::stable_sort(meals, std::greater{}, [](const Meal& meal) { return meal.enemies.size(); });
    std::vector<Meal> best;
    for (Meal& meal : meals) {
        if (std::ranges::none_of(best, [&](const Meal& other) {
                return std::ranges::includes(other.enemies, meal.enemies) &&
                       std::ranges::includes(meal.orbsCrossed, other.orbsCrossed);
            })) {
            best.push_back(std::move(meal));
        }
    }
    return best;
}

std::vector<Meal> mealsFrom(const Maze& maze, Spot from, int power) {
    std::vector<std::pair<Spot, Meal>> walks{{from, {}}};
    std::set<std::tuple<Spot, std::vector<Spot>, std::vector<Spot>>> seen;
    std::vector<Meal> meals{{}};
    for (std::size_t i = 0; i < walks.size() && std::ssize(walks[i].second.walk) + 1 < power; ++i) {
        for (const Direction direction : kDirections) {
            const Spot spot = maze.beside(walks[i].first, direction);
            Meal meal = walks[i].second;
            meal.walk.push_back(direction);
            if (maze[spot].blocks() && spot != from) {
                insertSorted(maze[spot].enemy ? meal.enemies : meal.orbsCrossed, spot);
            }
            if (maze[spot].wall || !seen.emplace(spot, meal.enemies, meal.orbsCrossed).second) {
                continue;
            }
            if (maze[spot].enemy) {
                meals.push_back(meal);
            }
            walks.emplace_back(spot, std::move(meal));
        }
    }
    return bestOf(std::move(meals));
}

}  // namespace warren::game::orbs
