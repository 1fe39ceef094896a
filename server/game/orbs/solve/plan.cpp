#include "server/game/orbs/solve/plan.hpp"

#include <algorithm>
#include <set>

#include "server/game/orbs/solve/meals.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::size_t kMostRememberedSpots = 5'000'000;

class Planner {
public:
    Planner(const Maze& maze, SearchBudget& budget)
        : original_{&maze}, maze_{maze}, flood_{maze_}, budget_{&budget} {}

    std::optional<Plan> run(Spot start, int power) {
        const bool found = maze_[start].blocks() ? leaveStart(start) : usePower(start, power);
        return found ? std::optional{plan_} : std::nullopt;
    }

private:
    struct Option {
        long long obstruction = 0;
        Spot orb = 0;
        Meal meal;
    };

    bool usePower(Spot start, int power) {
        return std::ranges::any_of(availableOf(mealsFrom(maze_, start, power)), [&](const Meal& meal) {
            plan_.opening = meal.walk;
            return after(start, meal, [&] { return search(start); });
        });
    }

    bool leaveStart(Spot start) {
        return std::ranges::any_of(kDirections, [&](Direction direction) {
            const Spot spot = maze_.beside(start, direction);
            failed_.clear();
            if (maze_[spot].wall || maze_[spot].enemy) {
                return false;
            }
            const std::vector<Meal> meals =
                maze_[spot].orb ? availableOf(mealsOf(spot)) : std::vector<Meal>{{}};
            return std::ranges::any_of(meals, [&](const Meal& meal) {
                plan_.opening = meal.walk;
                plan_.opening.insert(plan_.opening.begin(), direction);
                maze_[spot].item = false;
                const bool found = after(spot, meal, [&] { return search(spot); });
                maze_[spot] = (*original_)[spot];
                return found;
            });
        });
    }

    bool search(Spot at) {
        if (obstruction(at) == 0) {
            return true;
        }
        if (budget_->isSpent() || !isNew() || !everyOrbHasAUse(at)) {
            return false;
        }
        return std::ranges::any_of(optionsAt(at), [&](const Option& option) {
            plan_.bursts.push_back({option.orb, option.meal.walk});
            if (after(option.orb, option.meal, [&] { return search(at); })) {
                return true;
            }
            plan_.bursts.pop_back();
            return false;
        });
    }

    /// Calls `look` on the maze as it would be after the meal.
    template <typename Look>
    auto after(Spot orb, const Meal& meal, Look look) -> decltype(look()) {
        const std::size_t before = cleared_.size();
        clear(orb);
        std::ranges::for_each(meal.enemies, [this](Spot enemy) { clear(enemy); });
        const auto result = look();
        for (; cleared_.size() > before; cleared_.pop_back()) {
            maze_[cleared_.back()] = (*original_)[cleared_.back()];
        }
        return result;
    }

    void clear(Spot spot) {
        if (maze_[spot].blocks()) {
            maze_[spot].orb = maze_[spot].enemy = false;
            cleared_.push_back(spot);
        }
    }

    // How many orbs and enemies stand between the player and each item, summed.
    long long obstruction(Spot at) {
        long long total = 0;
        flood_.start(at);
        for (long long depth = 0;; ++depth) {
            std::vector<Spot> blockers;
            while (const std::optional<Spot> spot = flood_.next()) {
                total += maze_[*spot].item ? depth + (maze_[*spot].blocks() ? 1 : 0) : 0;
                if (maze_[*spot].blocks()) {
                    blockers.push_back(*spot);
                } else {
                    flood_.spreadFrom(*spot);
                }
            }
            if (blockers.empty()) {
                budget_->spend(flood_.cost());
                return total + std::ranges::count_if(maze_.items(), [&](Spot item) {
                           return maze_[item].item && !flood_.reached(item);
                       });
            }
            std::ranges::for_each(blockers, [this](Spot blocker) { flood_.spreadFrom(blocker); });
        }
    }

    bool isHopeful(Spot at) {
        const bool hopeful = hopelessItems(maze_, flood_, at, 0).empty();
        return budget_->spend(flood_.cost()) && hopeful;
    }

    // Finds an orb that is needed in two places at once, before trying all the uses of the others.
    bool everyOrbHasAUse(Spot at) {
        return isHopeful(at) && std::ranges::all_of(maze_.orbs(), [&](Spot orb) {
                   return !maze_[orb].orb || std::ranges::any_of(mealsOf(orb), [&](const Meal& meal) {
                       return !budget_->isSpent() && after(orb, meal, [&] { return isHopeful(at); });
                   });
               });
    }

    std::vector<Option> optionsAt(Spot at) {
        flood_.fill(at, [&](Spot spot) { return !maze_[spot].blocks(); });
        std::vector<Spot> orbs;
        std::ranges::copy_if(maze_.orbs(), std::back_inserter(orbs),
                             [&](Spot orb) { return maze_[orb].orb && flood_.reached(orb); });
        std::vector<Option> options;
        for (const Spot orb : orbs) {
            for (Meal& meal : availableOf(mealsOf(orb))) {
                if (budget_->isSpent()) {
                    return {};
                }
                options.push_back({after(orb, meal, [&] { return obstruction(at); }), orb, std::move(meal)});
            }
        }
        std::ranges::stable_sort(options, {}, &Option::obstruction);
        return options;
    }

    // A walk across an orb that is still there is that orb's burst, and is tried as such.
    [[nodiscard]] std::vector<Meal> availableOf(std::vector<Meal> meals) const {
        std::erase_if(meals, [&](const Meal& meal) {
            return std::ranges::any_of(meal.orbsCrossed, [&](Spot orb) { return maze_[orb].orb; });
        });
        for (Meal& meal : meals) {
            meal.orbsCrossed.clear();
            std::erase_if(meal.enemies, [&](Spot enemy) { return !maze_[enemy].enemy; });
        }
        return bestOf(std::move(meals));
    }

    const std::vector<Meal>& mealsOf(Spot orb) {
        std::vector<Meal>& meals = meals_[orb];
        if (meals.empty()) {
            meals = mealsFrom(*original_, orb, kFullPower);
            budget_->spend(100'000);
        }
        return meals;
    }

    bool isNew() {
        std::vector<Spot> key = cleared_;
        std::ranges::sort(key);
        if (failed_.size() * key.size() > kMostRememberedSpots) {
            failed_.clear();
        }
        return failed_.insert(std::move(key)).second;
    }

    const Maze* original_;
    Maze maze_;
    Flood flood_;
    SearchBudget* budget_;
    std::map<Spot, std::vector<Meal>> meals_;
    std::vector<Spot> cleared_;
    std::set<std::vector<Spot>> failed_;
    Plan plan_;
};

}  // namespace

std::optional<Plan> findPlan(const Maze& maze, Spot start, int power, SearchBudget& budget) {
    return Planner{maze, budget}.run(start, power);
}

}  // namespace warren::game::orbs
