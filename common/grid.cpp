#include "common/grid.hpp"

#include <algorithm>
#include <array>

#include "common/pieces.hpp"

namespace warren {
namespace {

// Afterwards row i holds what row i + by held, or the nearest row that there was.
void shiftRows(std::span<std::byte> plane, std::size_t width, int by) {
    const std::size_t count = plane.size() / width;
    const std::size_t moved = std::min(static_cast<std::size_t>(std::abs(by)), count - 1);
    const auto copy = [&](std::size_t to, std::size_t from, std::size_t rows) {
        std::memmove(&plane[to * width], &plane[from * width], rows * width);
    };
    copy(by > 0 ? 0 : moved, by > 0 ? moved : 0, count - moved);
    // The row at the edge is still in its place.
    for (std::size_t i = 1; i < moved; ++i) {
        copy(by > 0 ? count - 1 - i : i, by > 0 ? count - 1 : 0, 1);
    }
}

// One move of the whole plane, which carries each row's end into the next row. Then those cells are mended.
void shiftSideways(std::span<std::byte> plane, std::size_t width, int by) {
    const std::size_t moved = std::min(static_cast<std::size_t>(std::abs(by)), width - 1);
    std::memmove(&plane[by > 0 ? 0 : moved], &plane[by > 0 ? moved : 0], plane.size() - moved);
    const std::size_t edge = by > 0 ? width - 1 - moved : moved;
    const std::size_t firstNew = by > 0 ? edge + 1 : 0;
    for (std::size_t column = firstNew; column < firstNew + moved; ++column) {
        for (std::size_t row = 0; row < plane.size(); row += width) {
            plane[row + column] = plane[row + edge];
        }
    }
}

void shiftPlane(std::span<std::byte> plane, std::size_t width, Point by) {
    if (by.y != 0) {
        shiftRows(plane, width, by.y);
    }
    if (by.x != 0) {
        shiftSideways(plane, width, by.x);
    }
}

// For each choice of cells in a tile's row, all the bits of those cells' bytes.
constexpr auto kRowMasks = [] {
    std::array<std::uint64_t, 1U << Grid::kTileSide> masks{};
    for (std::size_t row = 0; row < masks.size(); ++row) {
        std::array<std::uint8_t, Grid::kTileSide> bytes{};
        for (std::size_t x = 0; x < bytes.size(); ++x) {
            bytes.at(x) = ((row >> x) & 1U) != 0 ? 0xff : 0;
        }
        masks.at(row) = std::bit_cast<std::uint64_t>(bytes);
    }
    return masks;
}();

void fillMasked(void* bytes, std::uint64_t mask, std::uint8_t value) {
    constexpr std::uint64_t kOneInEachByte = 0x0101'0101'0101'0101;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    word = (word & ~mask) | ((value * kOneInEachByte) & mask);
    std::memcpy(bytes, &word, sizeof word);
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

void Grid::fill(Rect area, Cell cell) {
    const Rect seen = area.overlap(window_);
    const auto stride = static_cast<std::size_t>(window_.size.width);
    const std::size_t first = indexOf(seen.corner);
    const std::size_t end = first + Size{seen.size.height, window_.size.width}.area();
    const std::span glyphs{glyphs_};
    const std::span styles{styles_};
    forEachPiece(static_cast<std::size_t>(seen.size.width), [=](std::size_t column, auto size) {
        for (std::size_t row = first; row < end; row += stride) {
            std::memset(&glyphs[row + column], cell.glyph, size);
            std::memset(&styles[row + column], static_cast<int>(cell.style), size);
        }
    });
}

void Grid::fillTile(Point corner, std::uint64_t cells, Cell cell) {
    if (!window_.contains(corner) || !window_.contains(corner + Point{kTileSide - 1, kTileSide - 1})) {
        for (; cells != 0; cells &= cells - 1) {
            const int bit = std::countr_zero(cells);
            put(corner + Point{bit / kTileSide, bit % kTileSide}, cell);
        }
        return;
    }
    const auto stride = static_cast<std::size_t>(window_.size.width);
    const std::span glyphs{glyphs_};
    const std::span styles{styles_};
    for (std::size_t index = indexOf(corner); cells != 0; cells >>= kTileSide, index += stride) {
        const std::uint64_t mask = kRowMasks.at(cells % kRowMasks.size());
        fillMasked(&glyphs[index], mask, static_cast<std::uint8_t>(cell.glyph));
        fillMasked(&styles[index], mask, static_cast<std::uint8_t>(cell.style));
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

void Grid::copyStartOf(const Grid& other, std::size_t length) {
    std::copy_n(other.glyphs_.begin(), length, glyphs_.begin());
    std::copy_n(other.styles_.begin(), length, styles_.begin());
}

void Grid::fillRun(std::size_t index, std::size_t length, Cell cell) {
    std::memset(&glyphs_[index], cell.glyph, length);
    std::memset(&styles_[index], static_cast<int>(cell.style), length);
}

}  // namespace warren
