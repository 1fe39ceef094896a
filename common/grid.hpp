#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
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
    /// A function that sets the cell at an index, unchecked, until the grid is reset or assigned to. It is
    /// for long loops: after each character written through the grid itself, the compiler must load the
    /// grid's members again.
    [[nodiscard]] auto setter() {
        return [glyphs = std::span{glyphs_}, styles = std::span{styles_}](std::size_t index, Cell cell) {
            glyphs[index] = cell.glyph;
            styles[index] = cell.style;
        };
    }
    /// Like `setter`, but it takes a point and clips.
    [[nodiscard]] auto putter() {
        return [window = window_, set = setter()](Point where, Cell cell) {
            if (window.contains(where)) {
                set(indexIn(window, where), cell);
            }
        };
    }
    void put(Point where, Cell cell) { putter()(where, cell); }
    void fill(Rect area, Cell cell);
    static constexpr int kTileSide = 8;
    /// Draws on some cells of a square tile. `cells` has a bit for each, row after row from the lowest bit.
    void fillTile(Point corner, std::uint64_t cells, Cell cell);

    /// Moves the window. A cell that comes into view copies the nearest one that was in view, which is
    /// usually right, and so keeps differences small.
    void scrollTo(Point corner);

    [[nodiscard]] const Rect& window() const { return window_; }
    [[nodiscard]] bool empty() const { return glyphs_.empty(); }

    // These count from the window's top left, row after row.
    [[nodiscard]] Cell at(std::size_t index) const { return {glyphs_[index], styles_[index]}; }
    [[nodiscard]] std::string_view glyphs() const { return glyphs_; }
    [[nodiscard]] std::span<const Style> styles() const { return styles_; }
    [[nodiscard]] std::size_t indexOf(Point where) const { return indexIn(window_, where); }
    void fillRun(std::size_t index, std::size_t length, Cell cell);
    /// The first cells of a grid of the same size.
    void copyStartOf(const Grid& other, std::size_t length);
    /// The first cell from `index` on that differs from the same one of a grid of the same size; past the
    /// last cell if there is none.
    [[nodiscard]] std::size_t firstChange(const Grid& other, std::size_t index) const;

private:
    [[nodiscard]] static std::size_t indexIn(const Rect& window, Point where) {
        const Point inside = where - window.corner;
        return Size{inside.y, window.size.width}.area() + static_cast<std::size_t>(inside.x);
    }

    Rect window_;
    // Two planes, so that printing a row is one copy.
    std::string glyphs_;
    std::vector<Style> styles_;
};

// This runs for each changed cell of each frame. It passes over equal cells in blocks, and then in words.
inline std::size_t Grid::firstChange(const Grid& other, std::size_t index) const {
    using Word = std::uint64_t;
    constexpr std::size_t kBlock = 64;
    const auto changesAt = [&](std::size_t at) {
        const auto wordIn = [at](const auto& plane) {
            Word word = 0;
            std::memcpy(&word, &plane[at], sizeof word);
            return word;
        };
        return (wordIn(glyphs_) ^ wordIn(other.glyphs_)) | (wordIn(styles_) ^ wordIn(other.styles_));
    };
    const auto isBlockEqual = [&](std::size_t at) {
        Word changes = 0;
        for (std::size_t offset = 0; offset < kBlock; offset += sizeof(Word)) {
            changes |= changesAt(at + offset);
        }
        return changes == 0;
    };
    const std::size_t area = glyphs_.size();
    for (const std::size_t start = index; index + sizeof(Word) <= area; index += sizeof(Word)) {
        // Changes come in clusters, so blocks are tried only once one has been passed.
        while (index >= start + kBlock && index + kBlock + sizeof(Word) <= area && isBlockEqual(index)) {
            index += kBlock;
        }
        if (const Word changes = changesAt(index); changes != 0) {
            const int bitsBefore = std::endian::native == std::endian::little ? std::countr_zero(changes)
                                                                              : std::countl_zero(changes);
            return index + static_cast<std::size_t>(bitsBefore / 8);
        }
    }
    while (index < area && at(index) == other.at(index)) {
        ++index;
    }
    return index;
}

}  // namespace warren
