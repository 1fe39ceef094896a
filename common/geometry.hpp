#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>

namespace warren {

/// A cell, or an offset between cells. Ordered as text is read: by row, then by column.
struct Point {
    int y = 0;
    int x = 0;

    friend constexpr auto operator<=>(const Point&, const Point&) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.y + b.y, a.x + b.x}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.y - b.y, a.x - b.x}; }
};

struct Size {
    int height = 0;
    int width = 0;

    friend constexpr bool operator==(const Size&, const Size&) = default;

    [[nodiscard]] constexpr std::size_t area() const {
        return static_cast<std::size_t>(height) * static_cast<std::size_t>(width);
    }

    /// Rounds towards the top left.
    [[nodiscard]] constexpr Point middle() const { return {(height - 1) / 2, (width - 1) / 2}; }
};

struct Rect {
    Point corner;
    Size size;

    friend constexpr bool operator==(const Rect&, const Rect&) = default;

    /// One past the last row.
    [[nodiscard]] constexpr int bottom() const { return corner.y + size.height; }
    /// One past the last column.
    [[nodiscard]] constexpr int right() const { return corner.x + size.width; }

    [[nodiscard]] constexpr bool contains(Point cell) const {
        return cell.y >= corner.y && cell.y < bottom() && cell.x >= corner.x && cell.x < right();
    }

    [[nodiscard]] constexpr Rect overlap(const Rect& other) const {
        const Point first{std::max(corner.y, other.corner.y), std::max(corner.x, other.corner.x)};
        const int height = std::min(bottom(), other.bottom()) - first.y;
        const int width = std::min(right(), other.right()) - first.x;
        return {first, height > 0 && width > 0 ? Size{height, width} : Size{}};
    }
};

}  // namespace warren
