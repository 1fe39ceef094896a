#pragma once

#include <cstdint>
#include <cstdlib>

#include "common/geometry.hpp"

namespace warren::game {

enum class Outcome : std::uint8_t { Playing, Won, Lost, Quit };

/// A player, as others see them.
struct PlayerState {
    /// From 0.
    std::size_t level = 0;
    /// Which of the level's maps they are on.
    int area = 0;
    Point cell;
    int score = 0;
    bool alive = true;
    bool powered = false;

    [[nodiscard]] bool sharesMapWith(const PlayerState& other) const {
        return level == other.level && area == other.area;
    }
};

/// As the crow walks: along rows and columns, through anything.
[[nodiscard]] inline int stepsBetween(Point a, Point b) {
    return std::abs(a.y - b.y) + std::abs(a.x - b.x);
}

}  // namespace warren::game
