#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/geometry.hpp"

namespace warren::game {

/// In clockwise order.
enum class Direction : std::uint8_t { Up, Right, Down, Left };

constexpr std::array kDirections{Direction::Up, Direction::Right, Direction::Down, Direction::Left};

[[nodiscard]] constexpr std::size_t indexOf(Direction direction) {
    return static_cast<std::size_t>(direction);
}

[[nodiscard]] constexpr Direction turnedRight(Direction direction) {
    return kDirections.at((indexOf(direction) + 1) % kDirections.size());
}

[[nodiscard]] constexpr Direction opposite(Direction direction) {
    return turnedRight(turnedRight(direction));
}

[[nodiscard]] constexpr Direction turnedLeft(Direction direction) {
    return turnedRight(opposite(direction));
}

[[nodiscard]] constexpr Point offsetOf(Direction direction) {
    return std::array<Point, 4>{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}}.at(indexOf(direction));
}

[[nodiscard]] constexpr std::string_view nameOf(Direction direction) {
    return std::array<std::string_view, 4>{"up", "right", "down", "left"}.at(indexOf(direction));
}

}  // namespace warren::game
