#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "server/game/orbs/solve/landmarks.hpp"
#include "server/game/solve/tour_bound.hpp"

namespace warren::game::orbs {

/// What an `Estimate` is for.
enum class Effort : std::uint8_t {
    /// A search that may be long, and so repays a large table.
    Thorough,
    /// One of many short searches.
    Quick,
};

/// The keys still needed, never too high. It solves an easier game exactly: one where taking an orb removes
/// every enemy in its reach. Where that too would cost too much, the orbs count as all taken, and with many
/// items Held and Karp's bound stands in for their tour.
class Estimate {
public:
    static constexpr int kNever = 1 << 28;

    /// Of no use if `budget` ran out.
    Estimate(const Maze& maze, const std::vector<Landmark>& landmarks, Effort effort, SearchBudget& budget);

    /// `kNever` or more if the items cannot be had.
    [[nodiscard]] int from(std::size_t landmark, Bits itemsLeft, Bits orbsTaken);
    /// From the moment of taking `item`, which is among `itemsLeft`. It may be weaker than `from`, but all
    /// the successors of a state share its work.
    [[nodiscard]] int roughlyAfter(Bits item, Bits itemsLeft);
    /// Whether a board with that many items gets a table, and not just a bound.
    [[nodiscard]] static bool isExactFor(std::size_t items);

private:
    void measure(Maze maze, const std::vector<Landmark>& landmarks, SearchBudget& budget);
    void tabulate(SearchBudget& budget);
    [[nodiscard]] int byTable(std::size_t landmark, Bits goalsLeft) const;
    void tuneBound(SearchBudget& budget);
    [[nodiscard]] int byBound(std::size_t landmark, Bits items);
    [[nodiscard]] long long treeOf(Bits items);
    [[nodiscard]] std::size_t rowOf(Bits orbsLeft, std::size_t landmark) const;

    std::size_t itemCount_;
    std::size_t landmarkCount_;
    /// The landmarks of the items, and then of the orbs if they are counted.
    std::vector<std::size_t> goals_;
    /// To each goal, by `rowOf`.
    std::vector<int> distances_;
    /// The keys needed, by the goals left and the goal just reached. Empty where the bound is used.
    std::vector<int> table_;
    // Only where that bound is used. It refers to the distances.
    std::unique_ptr<Distances> betweenItems_;
    std::unique_ptr<TourBound> bound_;
    std::unordered_map<Bits, long long> trees_;
};

}  // namespace warren::game::orbs
