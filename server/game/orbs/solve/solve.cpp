#include "server/game/orbs/solve/solve.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "server/game/orbs/solve/cases.hpp"
#include "server/game/orbs/solve/follow.hpp"
#include "server/game/orbs/solve/shortest.hpp"
#include "server/game/solve/tour.hpp"

namespace warren::game::orbs {
namespace {

Route routeOf(const Walk& walk) {
    Route route;
    for (const Direction direction : walk) {
        extend(route, actionOf(direction));
    }
    return route;
}

// First whether the board can be won, then a good walk, then the best: each step has something to show if
// the next runs out of time.
class BoardSolver {
public:
    BoardSolver(const Field& field, const Player& player, const Maze& maze, SearchBudget& budget)
        : board_{&field.board()},
          maze_{&maze},
          budget_{&budget},
          start_{maze.spotOf(player.position)},
          power_{player.power} {}

    Solution solve() {
        solution_.lowerBound = std::ssize(maze_->items());
        if (findHopelessItems()) {
            return solution_;
        }
        SearchBudget planEffort = budget_->share(2);
        if (const std::optional<Plan> plan = findPlan(*maze_, start_, power_, planEffort)) {
            keepIfBest(followPlan(*maze_, start_, *plan, {}, *budget_));
            followTour(*plan);
        } else if (!planEffort.isSpent()) {
            return unwinnable();
        }
        boundByTour();
        if (solution_.cost != solution_.lowerBound) {
            const int limit = best_ ? static_cast<int>(solution_.cost) : std::numeric_limits<int>::max();
            const Shortest shortest =
                Estimate::isExactFor(maze_->items().size())
                    ? findShortest(*maze_, start_, power_, limit, Effort::Thorough, *budget_)
                    : findShortestByCases(*maze_, start_, power_, limit, *budget_);
            if (!best_ && shortest.lowerBound == limit) {
                return unwinnable();
            }
            solution_.lowerBound = std::max<long long>(solution_.lowerBound, shortest.lowerBound);
            keepIfBest(shortest.walk);
        }
        if (best_) {
            solution_.verdict = solution_.cost == solution_.lowerBound ? Verdict::Optimal : Verdict::Winnable;
            solution_.route = routeOf(*best_);
        }
        return solution_;
    }

private:
    bool findHopelessItems() {
        Flood flood{*maze_};
        const std::vector<Spot> hopeless = hopelessItems(*maze_, flood, start_, power_);
        for (const auto& [where, things] : board_->things) {
            if (std::ranges::binary_search(hopeless, maze_->spotOf(where))) {
                solution_.verdict = Verdict::Unwinnable;
                solution_.obstacles.push_back(unreachableItem(board_->path, things.itemLine));
            }
        }
        return !hopeless.empty();
    }

    Solution unwinnable() {
        solution_.verdict = Verdict::Unwinnable;
        solution_.obstacles.push_back(
            {Severity::Warning, board_->path, board_->startLine,
             "this board cannot be won: no use of its orbs opens a way to every item"});
        return solution_;
    }

    // The order is chosen on the board as the plan leaves it.
    void followTour(const Plan& plan) {
        Maze opened = *maze_;
        const auto open = [&](Spot at, const Walk& walk) {
            for (const Direction direction : walk) {
                at = opened.beside(at, direction);
                opened[at].enemy = false;
            }
            return at;
        };
        const Spot from = open(start_, plan.opening);
        std::set<Spot> stops{maze_->items().begin(), maze_->items().end()};
        for (const Burst& burst : plan.bursts) {
            open(burst.orb, burst.walk);
            stops.insert(burst.orb);
        }
        std::vector<Spot> spots{stops.begin(), stops.end()};
        if (const std::optional<Tour> tour = tourOf(opened, from, spots)) {
            std::vector<Spot> order;
            for (const std::size_t stop : tour->order) {
                order.push_back(spots[stop - 1]);
            }
            keepIfBest(followPlan(*maze_, start_, plan, order, *budget_));
        }
    }

    // No walk is shorter than the best tour of a board without the enemies that might be eaten.
    void boundByTour() {
        Maze opened = *maze_;
        std::vector<Spot> prey = Flood{*maze_}.preyAround(start_, power_);
        for (const Spot orb : maze_->orbs()) {
            prey.insert(prey.end(), maze_->preyOf(orb).begin(), maze_->preyOf(orb).end());
        }
        for (const Spot enemy : prey) {
            opened[enemy].enemy = false;
        }
        if (const std::optional<Tour> tour = tourOf(opened, start_, maze_->items())) {
            solution_.lowerBound = std::max(solution_.lowerBound, tour->lowerBound);
        }
        budget_->progress().best = best_ ? std::optional{solution_.cost} : std::nullopt;
    }

    std::optional<Tour> tourOf(const Maze& maze, Spot from, const std::vector<Spot>& stops) {
        if (stops.size() > kMostTourStops) {
            return std::nullopt;
        }
        Distances distances{stops.size()};
        Flood flood{maze};
        for (std::size_t i = 0; i < stops.size(); ++i) {
            flood.fill(stops[i], [&](Spot spot) { return !maze[spot].enemy; });
            if (!budget_->spend(flood.cost())) {
                return std::nullopt;
            }
            // Only a start on an enemy can part two stops, and then 0 is still a lower bound.
            distances.set(0, i + 1, flood.distance(from));
            for (std::size_t j = 0; j < i; ++j) {
                distances.set(i + 1, j + 1, flood.distance(stops[j]));
            }
        }
        SearchBudget share = budget_->share(3);
        return findTour(distances, share);
    }

    void keepIfBest(const std::optional<Walk>& walk) {
        if (walk && (!best_ || walk->size() < best_->size())) {
            best_ = walk;
            solution_.cost = std::ssize(*walk);
        }
    }

    const Board* board_;
    const Maze* maze_;
    SearchBudget* budget_;
    Spot start_;
    int power_;
    std::optional<Walk> best_;
    Solution solution_;
};

}  // namespace

Solution solveBoard(const Field& field, const Player& player, SearchBudget& budget) {
    if (const std::optional<Maze> maze = Maze::of(field, budget)) {
        return BoardSolver{field, player, *maze, budget}.solve();
    }
    Solution unknown;
    unknown.lowerBound = field.itemsLeft();
    return unknown;
}

Solution solveWinnableBoard(const Field& field, const Player& player, long long mostKeys,
                            SearchBudget& budget) {
    SearchBudget half = budget.share(2);
    if (const std::optional<Maze> maze = Maze::of(field, half)) {
        const int limit = static_cast<int>(std::min<long long>(mostKeys + 1, Estimate::kNever));
        if (const std::optional<Walk> walk =
                findShortest(*maze, maze->spotOf(player.position), player.power, limit, Effort::Quick, half)
                    .walk) {
            return {Verdict::Optimal, routeOf(*walk), std::ssize(*walk), std::ssize(*walk), {}};
        }
    }
    return solveBoard(field, player, budget);
}

}  // namespace warren::game::orbs
