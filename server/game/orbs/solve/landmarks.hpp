#pragma once

#include <cstdint>
#include <map>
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
