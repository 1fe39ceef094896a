#pragma once

#include <vector>

#include "common/frame.hpp"

namespace warren {

/// Text is wrapped for a terminal of this width.
constexpr int kUsualWidth = 80;

/// Later rows are indented, so that nobody can make one look like a message of its own.
[[nodiscard]] std::vector<Line> wrapped(std::string_view text, Style style);

/// How many rows of the body come before its aside.
[[nodiscard]] int rowsBeforeAside(const Frame& frame);

/// Which parts of a frame a terminal shows. Header and footer are kept; what lies between them is cropped
/// around the frame's focus.
struct Crop {
    int headerRows = 0;
    /// Of the body, or of the grid with its border, whose corner is at 0, 0.
    Rect middle;
    int footerRows = 0;
    /// In columns. A large terminal gives each cell two, which makes it about square.
    int cellWidth = 1;

    friend bool operator==(const Crop&, const Crop&) = default;
};

/// What a cell of two columns has in its second. Walls go on, and things stand apart.
[[nodiscard]] inline Cell secondHalfOf(Cell cell) {
    const bool isThing = hasAttribute(cell.style, Style::Bold) || hasAttribute(cell.style, Style::Reverse) ||
                         (cell.glyph >= '0' && cell.glyph <= '9');
    return isThing ? Cell{} : cell;
}

/// The frame's grid with its border, or as much round its focus as fits in that many rows and cells.
[[nodiscard]] std::vector<Line> gridRows(const Frame& frame, Size cells, int cellWidth);

/// `footerRows` stands in for the frame's own, which it may have come without.
[[nodiscard]] Crop cropOf(const Frame& frame, std::size_t footerRows, Size terminal);

/// The rows that a terminal of this size shows, from the top. An aside goes beside the body or the grid, or
/// under it, if either has room for all of it.
[[nodiscard]] std::vector<Line> layOut(const Frame& frame, Size terminal);

}  // namespace warren
