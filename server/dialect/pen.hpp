#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>

#include "common/geometry.hpp"
#include "common/style.hpp"

namespace warren::dialect {

/// Writes cells on a remote terminal, with ANSI sequences for whatever must change first. A frame is
/// hundreds of tiny pieces, so they are gathered here and appended to the output in one go.
class Pen {
public:
    /// What the terminal is known to have.
    struct State {
        Point cursor{-1, -1};
        Style style = Style::Plain;
    };

    /// No cell may lie further out than this.
    static constexpr int kLongestSide = 600;

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only what has been written is ever read.
    Pen(std::string& out, State state) : out_{&out}, state_{state} {}

    void put(Point cell, Style style, char ascii) {
        prepare(cell, style);
        pending_.at(size_++) = ascii;
        ++state_.cursor.x;
    }

    /// One grapheme cluster.
    void put(Point cell, Style style, std::string_view text);
    void clearRestOfRow(Point cell);

    /// Completes the output.
    [[nodiscard]] State lift();

private:
    /// Of one size, so that copying it takes no loop.
    struct Piece {
        std::array<char, 15> bytes{};
        std::uint8_t size = 0;
    };

    struct Pieces {
        /// The two halves of a cursor move.
        std::array<Piece, kLongestSide> rows;
        std::array<Piece, kLongestSide> columns;
        std::array<Piece, 64> styles;
    };

    static const Pieces& pieces();

    void prepare(Point cell, Style style) {
        if (size_ + (4 * sizeof(Piece)) > pending_.size()) {
            flush();
        }
        if (state_.cursor != cell) {
            add(pieces_->rows.at(static_cast<std::size_t>(cell.y)));
            add(pieces_->columns.at(static_cast<std::size_t>(cell.x)));
        }
        if (state_.style != style) {
            add(pieces_->styles.at(static_cast<std::size_t>(style)));
        }
        state_ = {cell, style};
    }

    void add(const Piece& piece) {
        std::memcpy(&pending_.at(size_), &piece, sizeof piece);
        size_ += piece.size;
    }

    void flush();

    std::string* out_;
    State state_;
    const Pieces* pieces_ = &pieces();
    std::size_t size_ = 0;
    std::array<char, 1024> pending_;
};

}  // namespace warren::dialect
