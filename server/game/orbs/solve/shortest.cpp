#include "server/game/orbs/solve/shortest.hpp"

#include <algorithm>
#include <queue>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/game/orbs/solve/estimate.hpp"
#include "server/game/orbs/solve/prospects.hpp"
#include "server/game/orbs/solve/ways.hpp"

namespace warren::game::orbs {
namespace {

// Together these keep a search to about 300 MB.
constexpr std::size_t kMostStates = 2'000'000;
constexpr std::size_t kMostRememberedLegs = 10'000'000;

using StateIndex = std::uint32_t;
constexpr StateIndex kNoState = UINT32_MAX;

/// The moment after meeting something.
struct State {
    Bits itemsLeft = 0;
    Bits orbsTaken = kStartingPower;
    /// Of the tracked enemies.
    Bits eaten = 0;
    std::uint32_t landmark = 0;
    int power = 0;
    int keys = 0;
    StateIndex parent = kNoState;
    /// Its successors with an estimated total up to this have been offered.
    int offeredUpTo = -1;
    bool beaten = false;
};

/// What tells apart states with the same landmark, items and orbs. Comparing these is most of a long search,
/// so they lie side by side.
struct Rival {
    Bits eaten = 0;
    int keys = 0;
    int power = 0;
    StateIndex state = kNoState;

    [[nodiscard]] bool beats(const Rival& other) const {
        return (other.eaten & ~eaten) == 0 && keys <= other.keys && power >= other.power;
    }
};

using Triple = std::array<Bits, 3>;

struct HashTriple {
    std::size_t operator()(const Triple& triple) const {
        Bits hash = 0;
        for (const Bits part : triple) {
            hash = (hash ^ part) * 0x9E3779B97F4A7C15ULL;
            hash ^= hash >> 29U;
        }
        return hash;
    }
};

/// A walk to an orb, an enemy that can be eaten, or the place of an item.
struct Leg {
    std::uint32_t landmark = 0;
    int distance = 0;
};

/// A* from one thing met to the next.
class ShortestSearch {
public:
    ShortestSearch(const Maze& maze, Spot start, int power, int limit, Effort effort, SearchBudget& budget)
        : original_{&maze},
          maze_{maze},
          flood_{maze_},
          budget_{&budget},
          power_{power},
          limit_{limit},
          landmarks_{landmarksOf(maze, start, power)},
          trackingBits_(landmarks_.size()),
          estimate_{maze, landmarks_, effort, budget} {}

    Shortest run() {
        while (const std::optional<StateIndex> goal = searchOnce()) {
            Walk walk = walkTo(*goal);
            const std::set<Spot> cheated = enemiesCheatedBy(walk);
            if (cheated.empty()) {
                return {std::move(walk), lowerBound_};
            }
            if (!track(cheated)) {
                break;
            }
            trackAllIfFew();
        }
        return {std::nullopt, lowerBound_};
    }

private:
    std::optional<StateIndex> searchOnce() {
        states_.clear();
        rivalsByPlace_.clear();
        legs_.clear();
        open_ = {};
        if (!budget_->isSpent()) {
            const State start{.itemsLeft = bitOf(maze_.items().size()) - 1, .power = power_};
            if (const int toGo = estimateFor(start); toGo < std::min(limit_, Estimate::kNever)) {
                offer(start, toGo);
            }
        }
        while (budget_->spend(50) && states_.size() < kMostStates) {
            if (open_.empty()) {
                lowerBound_ = limit_;
                break;
            }
            const auto [total, toGo, index] = open_.top();
            open_.pop();
            lowerBound_ = std::max(lowerBound_, total);
            if (states_[index].itemsLeft == 0) {
                return index;
            }
            if (!states_[index].beaten) {
                expand(index, toGo);
            }
        }
        return std::nullopt;
    }

    // Most successors are never needed. So only those within the present bound are kept, and the state goes
    // back into the queue for when the bound has risen to the next of them.
    void expand(StateIndex index, int ownToGo) {
        const State state = states_[index];
        states_[index].offeredUpTo = lowerBound_;
        int nextTotal = Estimate::kNever;
        budget_->progress().lowerBound = lowerBound_;
        for (const auto& [i, distance] : legsFrom(state)) {
            const Landmark& landmark = landmarks_[i];
            const Bits meal = trackingBits_[i] & ~state.eaten;
            const Bits orb = landmark.orb & ~state.orbsTaken;
            const int power = orb != 0 ? kFullPower : std::max(0, state.power - distance);
            if ((meal | orb | (landmark.item & state.itemsLeft)) == 0) {
                continue;
            }
            const State next{state.itemsLeft & ~landmark.item,
                             state.orbsTaken | orb,
                             state.eaten | meal,
                             i,
                             power,
                             state.keys + distance,
                             index};
            int toGo = estimate_.roughlyAfter(landmark.item & state.itemsLeft, state.itemsLeft);
            if (next.keys + toGo <= lowerBound_) {
                toGo = std::max(toGo, estimateFor(next));
            }
            if (const int total = next.keys + toGo; total > lowerBound_) {
                nextTotal = std::min(nextTotal, total);
            } else if (total > state.offeredUpTo) {
                offer(next, toGo);
            }
        }
        if (nextTotal < std::min(limit_, Estimate::kNever)) {
            open_.emplace(nextTotal, ownToGo, index);
        }
    }

    int estimateFor(const State& state) {
        budget_->spend(15);
        return estimate_.from(state.landmark, state.itemsLeft, state.orbsTaken);
    }

    void offer(const State& state, int toGo) {
        budget_->spend(30);
        std::vector<Rival>& rivals = rivalsByPlace_[{state.landmark, state.itemsLeft, state.orbsTaken}];
        const Rival newest{state.eaten, state.keys, state.power, static_cast<StateIndex>(states_.size())};
        budget_->spend(rivals.size());
        if (std::ranges::any_of(rivals, [&](const Rival& rival) { return rival.beats(newest); })) {
            return;
        }
        const auto beaten =
            std::ranges::partition(rivals, [&](const Rival& rival) { return !newest.beats(rival); });
        for (const Rival& rival : beaten) {
            states_[rival.state].beaten = true;
        }
        rivals.erase(beaten.begin(), beaten.end());
        rivals.push_back(newest);
        states_.push_back(state);
        // All that is below the bound must be tried anyway, so the states nearest to a win go first.
        open_.emplace(std::max(state.keys + toGo, lowerBound_), toGo, newest.state);
    }

    /// None from a state that cannot win.
    const std::vector<Leg>& legsFrom(const State& state) {
        if (legs_.size() * landmarks_.size() > kMostRememberedLegs) {
            legs_.clear();
        }
        const Bits place = (Bits{state.landmark} << 8U) | static_cast<Bits>(state.power);
        const auto [entry, isNew] = legs_.try_emplace({place, state.orbsTaken, state.eaten});
        std::vector<Leg>& legs = entry->second;
        if (isNew && mayWin(state)) {
            const std::vector<int> distances = distancesFrom(state);
            for (std::uint32_t i = 1; i < landmarks_.size(); ++i) {
                const Landmark& landmark = landmarks_[i];
                const int distance = distances[i];
                const bool isOfUse = isEnemy(i, state)
                                         ? trackingBits_[i] != 0 && distance < state.power
                                         : (landmark.item | (landmark.orb & ~state.orbsTaken)) != 0;
                if (distance > 0 && isOfUse) {
                    legs.push_back({i, distance});
                }
            }
        }
        return legs;
    }

    std::vector<int> distancesFrom(const State& state) {
        if (ways_) {
            std::vector<std::size_t> gates;
            gates.reserve(landmarks_.size());
            for (std::size_t i = 1; i < landmarks_.size(); ++i) {
                if (((trackingBits_[i] & state.eaten) | (landmarks_[i].orb & state.orbsTaken)) != 0) {
                    gates.push_back(i);
                }
            }
            budget_->spend(gates.size() * landmarks_.size());
            return ways_->distancesFrom(state.landmark, std::move(gates));
        }
        lookAround(state);
        budget_->spend(flood_.cost());
        std::vector<int> distances;
        distances.reserve(landmarks_.size());
        for (const Landmark& landmark : landmarks_) {
            distances.push_back(flood_.distance(landmark.spot));
        }
        return distances;
    }

    bool mayWin(const State& state) {
        if (prospects_) {
            Bits eaten = 0;
            for (std::size_t i = 1; i < landmarks_.size(); ++i) {
                eaten |= isEnemy(i, state) ? 0 : prospects_->enemyAt(i);
            }
            return prospects_->mayWin(state.landmark, state.power, eaten, state.orbsTaken);
        }
        setBoard(state);
        const bool isHopeful =
            hopelessItems(maze_, flood_, landmarks_[state.landmark].spot, state.power).empty();
        budget_->spend(flood_.cost());
        return isHopeful;
    }

    void setBoard(const State& state) {
        for (std::size_t i = 1; i < landmarks_.size(); ++i) {
            Tile& tile = maze_[landmarks_[i].spot];
            tile.enemy = isEnemy(i, state);
            tile.orb = (landmarks_[i].orb & ~state.orbsTaken) != 0;
        }
    }

    void lookAround(const State& state) {
        setBoard(state);
        flood_.fill(landmarks_[state.landmark].spot, [&](Spot spot) { return !maze_[spot].blocks(); });
    }

    [[nodiscard]] bool isEnemy(std::size_t landmark, const State& state) const {
        const Bits gone = trackingBits_[landmark] != 0 ? trackingBits_[landmark] & state.eaten
                                                       : landmarks_[landmark].hunters & state.orbsTaken;
        return (*original_)[landmarks_[landmark].spot].enemy && gone == 0;
    }

    Walk walkTo(StateIndex index) {
        Walk walk;
        for (; states_[index].parent != kNoState; index = states_[index].parent) {
            lookAround(states_[states_[index].parent]);
            const Walk leg = flood_.walkTo(landmarks_[states_[index].landmark].spot);
            walk.insert(walk.begin(), leg.begin(), leg.end());
        }
        return walk;
    }

    [[nodiscard]] std::set<Spot> enemiesCheatedBy(const Walk& walk) const {
        Maze maze = *original_;
        Spot at = landmarks_.front().spot;
        int power = power_;
        std::set<Spot> cheated;
        for (const Direction direction : walk) {
            at = maze.beside(at, direction);
            power = maze[at].orb ? kFullPower : power - 1;
            if (maze[at].enemy && power <= 0) {
                cheated.insert(at);
            }
            maze[at] = {};
        }
        return cheated;
    }

    bool track(const std::set<Spot>& enemies) {
        for (std::size_t i = 1; i < landmarks_.size() && tracked_ <= kMostBits; ++i) {
            if (enemies.contains(landmarks_[i].spot)) {
                trackingBits_[i] = bitOf(tracked_++);
            }
        }
        return tracked_ <= kMostBits;
    }

    void trackAllIfFew() {
        std::set<Spot> rest;
        for (std::size_t i = 1; i < landmarks_.size(); ++i) {
            if ((*original_)[landmarks_[i].spot].enemy && landmarks_[i].hunters != 0 &&
                trackingBits_[i] == 0) {
                rest.insert(landmarks_[i].spot);
            }
        }
        if (!prospects_ && tracked_ + rest.size() <= kMostBits) {
            track(rest);
            prospects_.emplace(*original_, landmarks_, *budget_);
            ways_.emplace(*original_, landmarks_, *budget_);
        }
    }

    const Maze* original_;
    /// Set to one state's board at a time.
    Maze maze_;
    Flood flood_;
    SearchBudget* budget_;
    int power_;
    int limit_;
    int lowerBound_ = 0;
    std::vector<Landmark> landmarks_;
    /// For each landmark that is a tracked enemy, its bit in `State::eaten`.
    std::vector<Bits> trackingBits_;
    std::size_t tracked_ = 0;
    Estimate estimate_;
    // Only once every enemy is tracked.
    std::optional<Prospects> prospects_;
    std::optional<Ways> ways_;
    std::vector<State> states_;
    std::unordered_map<Triple, std::vector<Rival>, HashTriple> rivalsByPlace_;
    std::unordered_map<Triple, std::vector<Leg>, HashTriple> legs_;
    /// The estimated total, the part of it still to go, and the state.
    using Entry = std::tuple<int, int, StateIndex>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

Shortest findShortest(const Maze& maze, Spot start, int power, int limit, Effort effort,
                      SearchBudget& budget) {
    if (maze.items().size() > kMostBits || maze.orbs().size() > kMostBits) {
        return {};
    }
    return ShortestSearch{maze, start, power, limit, effort, budget}.run();
}

}  // namespace warren::game::orbs
