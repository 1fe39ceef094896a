#include "server/game/orbs/solve/follow.hpp"

#include <algorithm>
#include <stdexcept>

namespace warren::game::orbs {
namespace {

class Follower {
public:
    Follower(const Maze& maze, Spot start, const Plan& plan, std::vector<Spot> order)
        : maze_{maze}, flood_{maze_}, at_{start}, itemsLeft_{maze.items().size()}, order_{std::move(order)} {
        // The other orbs are not needed, and so can be walked over.
        for (const Spot orb : maze.orbs()) {
            maze_[orb].orb = false;
        }
        for (const Burst& burst : plan.bursts) {
            maze_[burst.orb].orb = true;
            bursts_[burst.orb] = burst.walk;
        }
        take(plan.opening);
    }

    std::optional<Walk> run(SearchBudget& budget) {
        while (itemsLeft_ > 0) {
            const Spot target = chooseTarget();
            const bool isOrb = maze_[target].orb;
            take(flood_.walkTo(target));
            if (isOrb) {
                take(bursts_[target]);
            }
            if (itemsLeft_ > 0 && !budget.spend(flood_.cost())) {
                return std::nullopt;
            }
        }
        return walk_;
    }

private:
    Spot chooseTarget() {
        std::erase_if(order_, [&](Spot spot) { return !maze_[spot].item && !maze_[spot].orb; });
        flood_.start(at_);
        while (const std::optional<Spot> spot = flood_.next()) {
            if ((order_.empty() || *spot == order_.front()) && isReady(*spot)) {
                return *spot;
            }
            if (!maze_[*spot].blocks()) {
                flood_.spreadFrom(*spot);
            }
        }
        const auto found =
            std::ranges::find_if(order_, [&](Spot spot) { return flood_.reached(spot) && isReady(spot); });
        if (found == order_.end()) {
            throw std::logic_error{"the solver's plan leaves an item out of reach"};
        }
        return *found;
    }

    // A burst waits for those whose orbs it would cross.
    bool isReady(Spot spot) {
        if (!maze_[spot].orb) {
            return maze_[spot].item && !maze_[spot].enemy;
        }
        Spot step = spot;
        return std::ranges::none_of(bursts_[spot], [&](Direction direction) {
            step = maze_.beside(step, direction);
            return step != spot && maze_[step].orb;
        });
    }

    void take(const Walk& walk) {
        for (auto step = walk.begin(); step != walk.end() && itemsLeft_ > 0; ++step) {
            at_ = maze_.beside(at_, *step);
            itemsLeft_ -= maze_[at_].item ? 1U : 0U;
            maze_[at_] = {};
            walk_.push_back(*step);
        }
    }

    Maze maze_;
    Flood flood_;
    Spot at_;
    std::size_t itemsLeft_;
    std::vector<Spot> order_;
    std::map<Spot, Walk> bursts_;
    Walk walk_;
};

}  // namespace

std::optional<Walk> followPlan(const Maze& maze, Spot start, const Plan& plan, const std::vector<Spot>& order,
                               SearchBudget& budget) {
    return Follower{maze, start, plan, order}.run(budget);
}

}  // namespace warren::game::orbs
