#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "server/game/orbs/solve/landmarks.hpp"

namespace warren::game::orbs {

/// Tells whether the power that is left can still open a way to every item, with each orb limited to one real
/// walk. It takes every orb to be within reach, so only its "no" is certain. On a board that can barely be
/// won, that is the answer for nearly every state.
class Prospects {
public:
    /// At most `kMostBits` of the landmarks may be enemies.
    Prospects(const Maze& maze, const std::vector<Landmark>& landmarks, SearchBudget& budget);

    /// In sets of enemies; 0 for a landmark that is none.
    [[nodiscard]] Bits enemyAt(std::size_t landmark) const { return bits_[landmark]; }

    [[nodiscard]] bool mayWin(std::size_t landmark, int power, Bits eaten, Bits orbsTaken);

private:
    /// The enemies at which a way to this spot can end.
    [[nodiscard]] Bits doorsOf(Spot spot, Flood& flood) const;
    [[nodiscard]] Bits doorsAround(Spot spot, Flood& flood) const;
    const std::vector<Bits>& mealsAt(Spot spot, int power);
    [[nodiscard]] bool opensAll(Bits eaten) const;
    [[nodiscard]] bool mayOpenAll(Bits eaten, Bits orbsLeft);

    const Maze* maze_;
    const std::vector<Landmark>* landmarks_;
    SearchBudget* budget_;
    std::vector<Bits> bits_;
    /// For each enemy, those that can be walked to from its cell.
    std::vector<Bits> neighbours_;
    Bits firstDoors_ = 0;
    /// For each item that is shut off, its doors.
    std::vector<Bits> needs_;
    /// By orb.
    std::vector<Bits> prey_;
    std::map<std::pair<Spot, int>, std::vector<Bits>> meals_;
    /// By the orbs left, and then by what has been eaten.
    std::unordered_map<Bits, std::unordered_map<Bits, bool>> known_;
    std::size_t knownCount_ = 0;
};

}  // namespace warren::game::orbs
