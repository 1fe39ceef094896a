#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/geometry.hpp"
#include "common/style.hpp"

namespace warren {

constexpr int kLongestGridSide = 500;

struct Cell {
    char glyph = ' ';
    Style style = Style::Plain;

    friend bool operator==(const Cell&, const Cell&) = default;
};

/// A window onto a map, in ASCII. Drawing takes the map's coordinates and is clipped to the window.
class Grid {
public:
    friend bool operator==(const Grid&, const Grid&) = default;

    void reset(Rect window, Cell background = {});
    void put(Point where, Cell cell);
    void fill(Rect area, Cell cell);

    /// Moves the window. A cell that comes into view copies the nearest one that was in view, which is
    /// usually right, and so keeps differences small.
    void scrollTo(Point corner);

    [[nodiscard]] const Rect& window() const { return window_; }
    [[nodiscard]] bool empty() const { return glyphs_.empty(); }

    // These count from the window's top left, row after row.
    [[nodiscard]] Cell at(std::size_t index) const { return {glyphs_[index], styles_[index]}; }
    [[nodiscard]] std::string_view glyphs() const { return glyphs_; }
    [[nodiscard]] std::span<const Style> styles() const { return styles_; }
    [[nodiscard]] std::size_t indexOf(Point where) const;
    void fillRun(std::size_t index, std::size_t length, Cell cell);

private:
    Rect window_;
    // Two planes, so that printing a row is one copy.
    std::string glyphs_;
    std::vector<Style> styles_;
};

}  // namespace warren
