#include "server/game/portals/generate/nearest.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "server/game/portals/solve/streets.hpp"
#include "server/game/solve/distances.hpp"

namespace warren::game::portals {
namespace {

Distances distancesOf(const Level& level) {
    SearchBudget unlimited = SearchBudget::ofSteps(std::numeric_limits<long long>::max());
    const std::optional<Streets> streets = Streets::around(level, level.start, unlimited);
    if (!streets) {
        throw std::length_error{"a level too large to measure"};
    }
    std::vector<Node> places{streets->nodeAt(level.start.segment, level.start.position)};
    for (int id = 0; id < std::ssize(level.segments); ++id) {
        for (const auto& item : level.segment(id).items) {
            places.push_back(streets->nodeAt(id, item.where));
        }
    }
    Distances distances{places.size() - 1};
    StreetSearch search{*streets};
    for (std::size_t i = 1; i < places.size(); ++i) {
        search.start({places[i]});
        while (search.next() != kNoNode) {
        }
        for (std::size_t j = 0; j < i; ++j) {
            distances.set(i, j, search.distance(places[j]));
        }
    }
    return distances;
}

// The way to a nearest item passes no other, so the distances between items are all that matters.
long long luckiestWalk(const Distances& distances, std::size_t at, const std::vector<std::size_t>& left) {
    if (left.empty()) {
        return 0;
    }
    const auto distanceTo = [&](std::size_t item) { return distances(at, item); };
    const long long nearest = distanceTo(std::ranges::min(left, {}, distanceTo));
    long long least = std::numeric_limits<long long>::max();
    for (const std::size_t item : left) {
        if (distanceTo(item) == nearest) {
            std::vector<std::size_t> rest = left;
            std::erase(rest, item);
            least = std::min(least, nearest + luckiestWalk(distances, item, rest));
        }
    }
    return least;
}

}  // namespace

long long movesByNearestItem(const Level& level) {
    const Distances distances = distancesOf(level);
    std::vector<std::size_t> items(distances.stops());
    std::iota(items.begin(), items.end(), 1);
    return luckiestWalk(distances, 0, items);
}

}  // namespace warren::game::portals
