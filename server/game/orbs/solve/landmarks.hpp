#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "server/game/orbs/solve/maze.hpp"

namespace warren::game::orbs {

/// A bit for each item, orb or enemy of some list.
using Bits = std::uint64_t;
constexpr std::size_t kMostBits = 63;
/// Among the orbs taken, this bit stands for the power that the player starts with, and is always set.
constexpr Bits kStartingPower = Bits{1} << kMostBits;

[[nodiscard]] constexpr Bits bitOf(std::size_t index) {
    return Bits{1} << index;
}

[[nodiscard]] constexpr std::size_t lowestOf(Bits bits) {
    return static_cast<std::size_t>(std::countr_zero(bits));
}

template <typename Visit>
void forEachBit(Bits bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(lowestOf(bits));
    }
}

/// A cell at which a route can do something.
struct Landmark {
    Spot spot = 0;
    Bits item = 0;
    Bits orb = 0;
    /// For an enemy: the orbs whose power could reach it.
    Bits hunters = 0;
};

/// The start, and then the items, the orbs and the enemies in their reach. There must be at most
/// `kMostBits` items, and as many orbs.
[[nodiscard]] std::vector<Landmark> landmarksOf(const Maze& maze, Spot start, int power);

}  // namespace warren::game::orbs
