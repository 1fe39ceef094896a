#include "server/game/orbs/solve/ways.hpp"

#include <algorithm>

namespace warren::game::orbs {
namespace {

constexpr int kOutOfReach = 1 << 29;

}  // namespace

Ways::Ways(const Maze& maze, const std::vector<Landmark>& landmarks, SearchBudget& budget) {
    Flood flood{maze};
    for (const Landmark& from : landmarks) {
        flood.fill(from.spot, [&](Spot spot) { return !maze[spot].blocks(); });
        budget.spend(flood.cost());
        std::vector<int>& row = direct_.emplace_back();
        for (const Landmark& to : landmarks) {
            row.push_back(flood.reached(to.spot) ? flood.distance(to.spot) : kOutOfReach);
        }
    }
}

// Dijkstra's search, in which only a gate leads on.
std::vector<int> Ways::distancesFrom(std::size_t landmark, std::vector<std::size_t> gates) const {
    std::vector<int> distances = direct_[landmark];
    while (!gates.empty()) {
        const auto nearest =
            std::ranges::min_element(gates, {}, [&](std::size_t gate) { return distances[gate]; });
        const int soFar = distances[*nearest];
        std::ranges::transform(distances, direct_[*nearest], distances.begin(),
                               [soFar](int known, int onward) { return std::min(known, soFar + onward); });
        *nearest = gates.back();
        gates.pop_back();
    }
    std::ranges::replace(distances, kOutOfReach, 0);
    return distances;
}

}  // namespace warren::game::orbs
