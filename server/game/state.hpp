#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "common/geometry.hpp"

namespace warren::game {

enum class Outcome : std::uint8_t { Playing, Won, Lost, Quit };

struct PlayerState {
    /// From 0.
    std::size_t level = 0;
    /// Which of the level's maps the player is on.
    int area = 0;
    Point cell;
    int score = 0;
    bool alive = true;
    bool powered = false;
    /// While powered: how many more steps are safe from enemies.
    int safeSteps = 0;

    [[nodiscard]] bool sharesMapWith(const PlayerState& other) const {
        return level == other.level && area == other.area;
    }
};

/// A one-player world, as data.
struct WorldState {
    /// Never `Quit`, which a world knows nothing about.
    Outcome outcome = Outcome::Playing;
    /// In all levels so far, in the unit of par.
    long long moves = 0;
    PlayerState player;
    /// May be empty.
    std::string_view levelTitle;
};

/// The distance along rows and columns, ignoring walls.
[[nodiscard]] inline int stepsBetween(Point a, Point b) {
    return std::abs(a.y - b.y) + std::abs(a.x - b.x);
}

}  // namespace warren::game
