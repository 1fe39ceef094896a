#include "common/grid.hpp"

#include <algorithm>
#include <cstring>

namespace warren {
namespace {

// Afterwards unit i holds what unit i + by held, or the nearest unit that there was.
void shiftUnits(std::span<std::byte> bytes, std::size_t unit, int by) {
    const std::size_t count = bytes.size() / unit;
    const std::size_t moved = std::min(static_cast<std::size_t>(std::abs(by)), count - 1);
    const std::size_t kept = count - moved;
    const auto copy = [&](std::size_t to, std::size_t from, std::size_t units) {
        std::memmove(&bytes[to * unit], &bytes[from * unit], units * unit);
    };
    copy(by > 0 ? 0 : moved, by > 0 ? moved : 0, kept);
    // The unit at the edge is still in its place.
    for (std::size_t i = 1; i < moved; ++i) {
        copy(by > 0 ? count - 1 - i : i, by > 0 ? count - 1 : 0, 1);
    }
}

void shiftPlane(std::span<std::byte> plane, std::size_t width, Point by) {
    if (by.y != 0) {
        shiftUnits(plane, width, by.y);
    }
    for (std::size_t row = 0; by.x != 0 && row < plane.size(); row += width) {
        shiftUnits(plane.subspan(row, width), 1, by.x);
    }
}

}  // namespace

void Grid::reset(Rect window, Cell background) {
    window_ = window;
    glyphs_.resize(window.size.area());
    styles_.resize(window.size.area());
    if (!empty()) {
        fillRun(0, window.size.area(), background);
    }
}

void Grid::put(Point where, Cell cell) {
    if (window_.contains(where)) {
        const std::size_t index = indexOf(where);
        glyphs_[index] = cell.glyph;
        styles_[index] = cell.style;
    }
}

void Grid::fill(Rect area, Cell cell) {
    const Rect seen = area.overlap(window_);
    for (int y = seen.corner.y; y < seen.bottom(); ++y) {
        fillRun(indexOf({y, seen.corner.x}), static_cast<std::size_t>(seen.size.width), cell);
    }
}

void Grid::scrollTo(Point corner) {
    if (!empty()) {
        const auto width = static_cast<std::size_t>(window_.size.width);
        shiftPlane(std::as_writable_bytes(std::span{glyphs_}), width, corner - window_.corner);
        shiftPlane(std::as_writable_bytes(std::span{styles_}), width, corner - window_.corner);
    }
    window_.corner = corner;
}

std::size_t Grid::indexOf(Point where) const {
    const Point inside = where - window_.corner;
    return Size{inside.y, window_.size.width}.area() + static_cast<std::size_t>(inside.x);
}

void Grid::fillRun(std::size_t index, std::size_t length, Cell cell) {
    std::memset(&glyphs_[index], cell.glyph, length);
    std::memset(&styles_[index], static_cast<int>(cell.style), length);
}

}  // namespace warren
