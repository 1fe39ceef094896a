#include "server/game/orbs/solve/prospects.hpp"

#include <algorithm>

#include "server/game/orbs/solve/meals.hpp"

namespace warren::game::orbs {
namespace {

constexpr std::size_t kMostKnown = 1'000'000;

}  // namespace

Prospects::Prospects(const Maze& maze, const std::vector<Landmark>& landmarks, SearchBudget& budget)
    : maze_{&maze},
      landmarks_{&landmarks},
      budget_{&budget},
      bits_(landmarks.size()),
      prey_(maze.orbs().size()) {
    std::vector<Spot> enemies;
    for (std::size_t i = 1; i < landmarks.size(); ++i) {
        if (maze[landmarks[i].spot].enemy && landmarks[i].hunters != 0) {
            bits_[i] = bitOf(enemies.size());
            enemies.push_back(landmarks[i].spot);
        }
        for (std::size_t orb = 0; orb < prey_.size(); ++orb) {
            prey_[orb] |= (landmarks[i].hunters & bitOf(orb)) != 0 ? bits_[i] : 0;
        }
    }
    Flood flood{maze};
    for (const Spot enemy : enemies) {
        neighbours_.push_back(doorsAround(enemy, flood));
    }
    // A start on an enemy cannot be passed again, so then the items need only be joined to each other.
    const Spot origin = maze[landmarks.front().spot].enemy ? maze.items().front() : landmarks.front().spot;
    for (const Spot item : maze.items()) {
        const Bits doors = doorsOf(item, flood);
        if (maze[item].enemy || maze[origin].enemy || (item != origin && !flood.reached(origin))) {
            needs_.push_back(doors);
        }
    }
    firstDoors_ = doorsOf(origin, flood);
}

bool Prospects::mayWin(std::size_t landmark, int power, Bits eaten, Bits orbsTaken) {
    const Bits orbsLeft = ~orbsTaken & (bitOf(prey_.size()) - 1);
    return std::ranges::any_of(mealsAt((*landmarks_)[landmark].spot, power),
                               [&](Bits meal) { return mayOpenAll(eaten | meal, orbsLeft); });
}

Bits Prospects::doorsOf(Spot spot, Flood& flood) const {
    if (!(*maze_)[spot].enemy) {
        return doorsAround(spot, flood);
    }
    const auto found = std::ranges::find(landmarks_->begin() + 1, landmarks_->end(), spot, &Landmark::spot);
    return bits_[static_cast<std::size_t>(found - landmarks_->begin())];
}

Bits Prospects::doorsAround(Spot spot, Flood& flood) const {
    flood.fill(spot, [this](Spot next) { return !(*maze_)[next].enemy; });
    budget_->spend(flood.cost());
    Bits doors = 0;
    for (std::size_t i = 1; i < landmarks_->size(); ++i) {
        doors |= flood.reached((*landmarks_)[i].spot) ? bits_[i] : 0;
    }
    return doors;
}

const std::vector<Bits>& Prospects::mealsAt(Spot spot, int power) {
    std::vector<Bits>& sets = meals_[{spot, power}];
    if (sets.empty()) {
        for (const Meal& meal : mealsFrom(*maze_, spot, power)) {
            Bits set = 0;
            for (std::size_t i = 1; i < landmarks_->size(); ++i) {
                set |= std::ranges::binary_search(meal.enemies, (*landmarks_)[i].spot) ? bits_[i] : 0;
            }
            // The larger come first, and crossing an orb costs nothing here.
            if (std::ranges::none_of(sets, [set](Bits other) { return (set & ~other) == 0; })) {
                sets.push_back(set);
            }
        }
        budget_->spend(50'000);
    }
    return sets;
}

bool Prospects::opensAll(Bits eaten) const {
    if (std::ranges::any_of(needs_, [eaten](Bits doors) { return (doors & eaten) == 0; })) {
        return false;
    }
    Bits reached = firstDoors_ & eaten;
    for (Bits done = 0; reached != done && reached != eaten;) {
        const std::size_t next = lowestOf(reached & ~done);
        done |= bitOf(next);
        reached |= neighbours_[next] & eaten;
    }
    return std::ranges::all_of(needs_, [reached](Bits doors) { return (doors & reached) != 0; });
}

bool Prospects::mayOpenAll(Bits eaten, Bits orbsLeft) {
    Bits atBest = eaten;
    forEachBit(orbsLeft, [&](std::size_t orb) { atBest |= prey_[orb]; });
    if (!budget_->spend(10) || opensAll(eaten)) {
        return true;
    }
    if (orbsLeft == 0 || !opensAll(atBest)) {
        return false;
    }
    if (const auto found = known_[orbsLeft].find(eaten); found != known_[orbsLeft].end()) {
        return found->second;
    }
    const bool may =
        std::ranges::any_of(mealsAt(maze_->orbs()[lowestOf(orbsLeft)], kFullPower),
                            [&](Bits meal) { return mayOpenAll(eaten | meal, orbsLeft & (orbsLeft - 1)); });
    if (++knownCount_ % kMostKnown == 0) {
        known_.clear();
    }
    return known_[orbsLeft][eaten] = may;
}

}  // namespace warren::game::orbs
