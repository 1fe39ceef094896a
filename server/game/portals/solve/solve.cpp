#include "server/game/portals/solve/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "common/text.hpp"
#include "server/game/portals/solve/street_walker.hpp"
#include "server/game/solve/tour.hpp"

namespace warren::game::portals {
namespace {

// Turns are free and every step can be taken back, so a level is a travelling salesman's path.
class LevelSolver {
public:
    LevelSolver(const Attempt& attempt, const Pose& pose, const Streets& streets, SearchBudget& budget)
        : attempt_{&attempt},
          streets_{&streets},
          budget_{&budget},
          search_{streets},
          start_{streets.nodeAt(pose.segment, pose.position)},
          facing_{pose.facing} {}

    Solution solve() {
        solution_.lowerBound = attempt_->itemsLeft();
        if (!searchAll({start_})) {
            return solution_;
        }
        findItems();
        if (solution_.obstacles.empty()) {
            boundByTree();
            walkToNearest();
        }
        if (solution_.obstacles.empty() && !isOptimal() && items_.size() <= kMostTourStops) {
            walkTour();
        }
        return conclude();
    }

private:
    bool searchAll(const std::vector<Node>& sources) {
        search_.start(sources);
        while (search_.next() != kNoNode && budget_->spend(kStepsANode)) {
        }
        return !budget_->isSpent();
    }

    void findItems() {
        const Level& level = attempt_->level();
        for (int id = 0; id < std::ssize(level.segments); ++id) {
            for (const auto& [where, item] : level.segment(id).items) {
                const Node node = streets_->nodeAt(id, where);
                const bool reached = node != kNoNode && search_.distance(node) != StreetSearch::kFar;
                if (attempt_->isTaken(item)) {
                    continue;
                }
                if (reached && wayRound(*streets_, start_)) {
                    items_.push_back(node);
                } else {
                    solution_.obstacles.push_back(unreachableItem(level.path, item.line));
                }
            }
        }
    }

    // The shortest tree through the start and the items, from one search however many they are: its edges
    // are among those where the areas nearest to two of them meet (Mehlhorn).
    void boundByTree() {
        std::vector<Node> sources = items_;
        sources.push_back(start_);
        if (!searchAll(sources)) {
            return;
        }
        std::vector<std::tuple<long long, Node, Node>> edges;
        for (Node node = 0; node < streets_->size(); ++node) {
            for (const Street& street : streets_->from(node)) {
                if (street.to != kNoNode && search_.nearestSource(node) < search_.nearestSource(street.to)) {
                    edges.emplace_back(search_.distance(node) + street.length + search_.distance(street.to),
                                       search_.nearestSource(node), search_.nearestSource(street.to));
                }
            }
        }
        std::ranges::sort(edges);
        std::vector<Node> leaders(streets_->size());
        std::iota(leaders.begin(), leaders.end(), 0);
        const auto leaderOf = [&](Node node) {
            while (leaders[node] != node) {
                node = leaders[node] = leaders[leaders[node]];
            }
            return node;
        };
        long long tree = 0;
        for (const auto& [length, a, b] : edges) {
            tree += leaderOf(a) != leaderOf(b) ? length : 0;
            leaders[leaderOf(a)] = leaderOf(b);
        }
        solution_.lowerBound = std::max(solution_.lowerBound, tree);
    }

    void walkToNearest() {
        StreetWalker walker{*streets_, search_, start_, facing_, items_};
        while (!walker.isDone() && !budget_->isSpent()) {
            walker.fetchNearest(*budget_);
        }
        keepIfBest(walker);
    }

    void walkTour() {
        const std::optional<Distances> distances = measure();
        if (!distances) {
            return;
        }
        const Tour tour = findTour(*distances, *budget_, attempt_->movesLeft());
        solution_.lowerBound = std::max(solution_.lowerBound, tour.lowerBound);
        StreetWalker walker{*streets_, search_, start_, facing_, items_};
        for (const std::size_t stop : tour.order) {
            walker.fetch(items_[stop - 1], *budget_);
        }
        keepIfBest(walker);
    }

    std::optional<Distances> measure() {
        Distances distances{items_.size()};
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (!searchAll({items_[i]})) {
                return std::nullopt;
            }
            distances.set(0, i + 1, items_[i] == start_ ? lengthOfWayRound() : search_.distance(start_));
            for (std::size_t j = 0; j < i; ++j) {
                distances.set(i + 1, j + 1, search_.distance(items_[j]));
            }
        }
        return distances;
    }

    [[nodiscard]] long long lengthOfWayRound() const {
        return std::ranges::count(streets_->from(start_), start_, &Street::to) > 0 ? 1 : 2;
    }

    void keepIfBest(const StreetWalker& walker) {
        if (walker.isDone() && (solution_.route.empty() || walker.moves() < solution_.cost)) {
            solution_.route = walker.route();
            solution_.cost = walker.moves();
            budget_->progress().best = solution_.cost;
            budget_->progress().lowerBound = solution_.lowerBound;
        }
    }

    [[nodiscard]] bool isOptimal() const { return solution_.cost == solution_.lowerBound; }

    Solution conclude() {
        const Level& level = attempt_->level();
        if (solution_.obstacles.empty() && solution_.lowerBound > attempt_->movesLeft()) {
            solution_.obstacles.push_back(
                {Severity::Warning, level.path, level.movesLine,
                 fmt::format("this level cannot be won: it needs {}{}, and allows {}",
                             isOptimal() ? "" : "at least ", counted(solution_.lowerBound, "move"),
                             attempt_->movesLeft())});
        }
        if (!solution_.route.empty() && solution_.cost <= attempt_->movesLeft()) {
            solution_.verdict = isOptimal() ? Verdict::Optimal : Verdict::Winnable;
        } else {
            solution_.verdict = solution_.obstacles.empty() ? Verdict::Unknown : Verdict::Unwinnable;
            solution_.route.clear();
            solution_.cost = 0;
        }
        return solution_;
    }

    const Attempt* attempt_;
    const Streets* streets_;
    SearchBudget* budget_;
    StreetSearch search_;
    Node start_;
    Direction facing_;
    std::vector<Node> items_;
    Solution solution_;
};

}  // namespace

Solution solveLevel(const Attempt& attempt, const Pose& pose, SearchBudget& budget) {
    if (const std::optional<Streets> streets = Streets::around(attempt.level(), pose, budget)) {
        return LevelSolver{attempt, pose, *streets, budget}.solve();
    }
    Solution unknown;
    unknown.lowerBound = attempt.itemsLeft();
    return unknown;
}

std::vector<Solution> solveCampaign(const Campaign& campaign, SearchBudget& budget) {
    std::map<const Level*, Solution> solved;
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < campaign.levels.size(); ++i) {
        if (solved.try_emplace(campaign.levels[i].get()).second) {
            open.push_back(i);
        }
    }
    // Each level has an equal share of what is left. Most need far less, so those that ran out try again.
    for (int pass = 0; pass < 2; ++pass) {
        std::vector<std::size_t> cutShort;
        int sharers = static_cast<int>(open.size());
        for (const std::size_t i : open) {
            const Level& level = *campaign.levels[i];
            SearchBudget share = budget.share(sharers--);
            budget.progress() = {static_cast<int>(i) + 1, std::nullopt, 0};
            Solution found = solveLevel(Attempt{level}, level.start, share);
            if (!found.isProven() && share.isSpent()) {
                cutShort.push_back(i);
            }
            Solution& kept = solved[&level];
            if (pass == 0 || found.isProven() ||
                (found.wins() && (!kept.wins() || found.cost <= kept.cost))) {
                kept = std::move(found);
            }
        }
        open = cutShort;
    }
    std::vector<Solution> solutions;
    solutions.reserve(campaign.levels.size());
    for (const auto& level : campaign.levels) {
        solutions.push_back(solved[level.get()]);
    }
    return solutions;
}

}  // namespace warren::game::portals
