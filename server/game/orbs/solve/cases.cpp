#include "server/game/orbs/solve/cases.hpp"

#include <algorithm>

#include "server/game/orbs/solve/meals.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::size_t kMostCases = 32;

struct Case {
    Maze maze;
    /// The sum of the distances among the items, if all enemies that may be eaten were gone.
    long long spread = 0;
};

class CaseMaker {
public:
    CaseMaker(const Maze& maze, Spot start, int power, SearchBudget& budget)
        : maze_{&maze}, landmarks_{landmarksOf(maze, start, power)}, budget_{&budget} {}

    /// None if no orb alone shortens any way, or if there would be too many.
    std::vector<Case> make() {
        const std::optional<std::size_t> chosen = orbThatOpensMost();
        if (!chosen) {
            return {};
        }
        const Spot orb = maze_->orbs()[*chosen];
        const std::vector<Meal> meals = mealsFrom(*maze_, orb, kFullPower);
        if (meals.size() > kMostCases) {
            return {};
        }
        // The others must come to the orb. This one is first, so that no walk does that only after its win.
        std::vector<Case> cases{caseOf(bitOf(*chosen), {})};
        for (const Meal& meal : meals) {
            cases.push_back(caseOf(bitOf(*chosen), meal.enemies));
            cases.back().maze.addItem(orb);
        }
        std::ranges::stable_sort(cases.begin() + 1, cases.end(), {}, &Case::spread);
        return cases;
    }

private:
    std::optional<std::size_t> orbThatOpensMost() {
        std::optional<std::size_t> chosen;
        long long widest = caseOf(0, {}).spread;
        for (std::size_t orb = 0; orb < maze_->orbs().size(); ++orb) {
            if (const long long spread = caseOf(bitOf(orb), {}).spread; spread > widest) {
                widest = spread;
                chosen = orb;
            }
        }
        return chosen;
    }

    // The enemies that only `orb` can reach become walls, unless they are `eaten`.
    Case caseOf(Bits orb, const std::vector<Spot>& eaten) {
        Case made{*maze_};
        Maze opened = *maze_;
        for (const Landmark& landmark : landmarks_) {
            if (landmark.hunters == 0) {
                continue;
            }
            opened[landmark.spot].enemy = false;
            if (landmark.hunters == orb && landmark.item == 0 && landmark.spot != landmarks_.front().spot &&
                !std::ranges::binary_search(eaten, landmark.spot)) {
                made.maze[landmark.spot] = opened[landmark.spot] = {.wall = true};
            }
        }
        Flood flood{opened};
        for (const Spot item : maze_->items()) {
            if (!budget_->spend(flood.cost())) {
                break;
            }
            flood.fill(item, [&](Spot spot) { return !opened[spot].enemy; });
            for (const Spot other : maze_->items()) {
                made.spread += flood.reached(other) ? flood.distance(other) : Estimate::kNever;
            }
        }
        return made;
    }

    const Maze* maze_;
    std::vector<Landmark> landmarks_;
    SearchBudget* budget_;
};

}  // namespace

Shortest findShortestByCases(const Maze& maze, Spot start, int power, int limit, SearchBudget& budget) {
    const bool fitsBits = maze.items().size() < kMostBits && maze.orbs().size() <= kMostBits;
    const std::vector<Case> cases =
        fitsBits ? CaseMaker{maze, start, power, budget}.make() : std::vector<Case>{};
    if (cases.empty()) {
        return findShortest(maze, start, power, limit, Effort::Thorough, budget);
    }
    Shortest best{std::nullopt, limit};
    for (const Case& each : cases) {
        Shortest found = findShortest(each.maze, start, power, limit, Effort::Thorough, budget);
        best.lowerBound = std::min(best.lowerBound, found.lowerBound);
        if (found.walk) {
            limit = static_cast<int>(found.walk->size());
            best.walk = std::move(found.walk);
        } else if (found.lowerBound < limit) {
            return {std::move(best.walk), 0};  // It has given up, so nothing is known of the later cases.
        }
    }
    return best;
}

}  // namespace warren::game::orbs
