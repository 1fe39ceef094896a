#include "server/game/orbs/solve/estimate.hpp"

#include <algorithm>

#include "server/game/solve/tour_improver.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::size_t kMostGoalsInTable = 19;
constexpr std::size_t kMostGoalsInQuickTable = 13;
constexpr std::size_t kMostCellsSearched = 20'000'000;
constexpr std::size_t kMostTrees = 1'000'000;

}  // namespace

Estimate::Estimate(const Maze& maze, const std::vector<Landmark>& landmarks, Effort effort,
                   SearchBudget& budget)
    : itemCount_{maze.items().size()}, landmarkCount_{landmarks.size()} {
    std::vector<Spot> spots = maze.items();
    const std::size_t allGoals = itemCount_ + maze.orbs().size();
    const std::size_t mostGoals = effort == Effort::Quick ? kMostGoalsInQuickTable : kMostGoalsInTable;
    if (allGoals <= mostGoals && (allGoals * maze.size() << maze.orbs().size()) <= kMostCellsSearched) {
        spots.insert(spots.end(), maze.orbs().begin(), maze.orbs().end());
    }
    for (const Spot spot : spots) {
        const auto found = std::ranges::find(landmarks.begin() + 1, landmarks.end(), spot, &Landmark::spot);
        goals_.push_back(static_cast<std::size_t>(found - landmarks.begin()));
    }
    measure(maze, landmarks, budget);
    if (goals_.size() <= mostGoals) {
        tabulate(budget);
    } else {
        tuneBound(budget);
    }
}

int Estimate::from(std::size_t landmark, Bits itemsLeft, Bits orbsTaken) {
    if (!table_.empty()) {
        return byTable(landmark, (itemsLeft | (~orbsTaken << itemCount_)) & (bitOf(goals_.size()) - 1));
    }
    return byBound(landmark, itemsLeft);
}

int Estimate::roughlyAfter(Bits item, Bits itemsLeft) {
    const long long keys =
        bound_ && item != 0 ? bound_->enteringAt(lowestOf(item) + 1, 0, treeOf(itemsLeft)) : 0;
    return static_cast<int>(std::clamp<long long>(keys, 0, kNever));
}

bool Estimate::isExactFor(std::size_t items) {
    return items <= kMostGoalsInTable;
}

void Estimate::measure(Maze maze, const std::vector<Landmark>& landmarks, SearchBudget& budget) {
    const Bits orbSets = bitOf(goals_.size() - itemCount_);
    distances_.assign(rowOf(orbSets, 0), kNever);
    Flood flood{maze};
    for (Bits orbsLeft = 0; orbsLeft < orbSets; ++orbsLeft) {
        for (const Landmark& landmark : landmarks) {
            if (landmark.hunters != 0) {
                maze[landmark.spot].enemy = (landmark.hunters & ~orbsLeft) == 0;
            }
        }
        for (std::size_t goal = 0; goal < goals_.size() && budget.spend(flood.cost()); ++goal) {
            const Spot source = landmarks[goals_[goal]].spot;
            flood.fill(source, [&](Spot spot) { return !maze[spot].enemy; });
            for (std::size_t i = 0; i < landmarks.size() && !maze[source].enemy; ++i) {
                const Spot spot = landmarks[i].spot;
                if (spot == source || flood.reached(spot)) {
                    distances_[rowOf(orbsLeft, i) + goal] = spot == source ? 0 : flood.distance(spot);
                }
            }
        }
    }
}

void Estimate::tabulate(SearchBudget& budget) {
    const std::size_t count = goals_.size();
    table_.resize(bitOf(count) * count);
    for (Bits left = 0; left < bitOf(count) && budget.spend(count * count / 4); ++left) {
        forEachBit(~left & (bitOf(count) - 1),
                   [&](std::size_t goal) { table_[(left * count) + goal] = byTable(goals_[goal], left); });
    }
}

int Estimate::byTable(std::size_t landmark, Bits goalsLeft) const {
    if ((goalsLeft & (bitOf(itemCount_) - 1)) == 0) {
        return 0;
    }
    const std::size_t row = rowOf(goalsLeft >> itemCount_, landmark);
    int best = kNever;
    forEachBit(goalsLeft, [&](std::size_t goal) {
        best = std::min(best,
                        distances_[row + goal] + table_[((goalsLeft ^ bitOf(goal)) * goals_.size()) + goal]);
    });
    return best;
}

// A tour's stops count from 1, after its start.
void Estimate::tuneBound(SearchBudget& budget) {
    betweenItems_ = std::make_unique<Distances>(itemCount_);
    for (std::size_t item = 0; item < itemCount_; ++item) {
        betweenItems_->set(0, item + 1, distances_[item]);
        for (std::size_t other = 0; other < item; ++other) {
            betweenItems_->set(other + 1, item + 1, distances_[rowOf(0, goals_[other]) + item]);
        }
    }
    bound_ =
        std::make_unique<TourBound>(*betweenItems_, TourImprover{*betweenItems_, budget}.length(), budget);
}

int Estimate::byBound(std::size_t landmark, Bits items) {
    if (items == 0) {
        return 0;
    }
    long long least = kNever;
    forEachBit(items, [&, tree = treeOf(items)](std::size_t item) {
        least = std::min(least, bound_->enteringAt(item + 1, distances_[rowOf(0, landmark) + item], tree));
    });
    return static_cast<int>(std::max(least, 0LL));
}

long long Estimate::treeOf(Bits items) {
    if (trees_.size() > kMostTrees) {
        trees_.clear();
    }
    const auto [entry, isNew] = trees_.try_emplace(items, 0);
    if (isNew) {
        std::vector<std::size_t> stops;
        stops.reserve(itemCount_);
        forEachBit(items, [&](std::size_t item) { stops.push_back(item + 1); });
        entry->second = bound_->tree(stops);
    }
    return entry->second;
}

std::size_t Estimate::rowOf(Bits orbsLeft, std::size_t landmark) const {
    return ((orbsLeft * landmarkCount_) + landmark) * goals_.size();
}

}  // namespace warren::game::orbs
