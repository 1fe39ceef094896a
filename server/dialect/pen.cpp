#include "server/dialect/pen.hpp"

#include <fmt/core.h>

namespace warren::dialect {
namespace {

std::string sequenceFor(Style style) {
    const int colour = colourOf(style);
    // White has a background in place of being dim: a piece has no room for both.
    const bool isWhite = colour == colourOf(Style::White);
    return fmt::format("\x1b[0{}{}{}{}{}m", hasAttribute(style, Style::Bold) ? ";1" : "",
                       hasAttribute(style, Style::Dim) && !isWhite ? ";2" : "",
                       hasAttribute(style, Style::Reverse) ? ";7" : "",
                       colour != 0 ? fmt::format(";3{}", colour) : "", isWhite ? ";40" : "");
}

}  // namespace

const Pen::Pieces& Pen::pieces() {
    static const Pieces kPieces = [] {
        const auto fill = [](auto& table, auto textOf) {
            for (std::size_t i = 0; i < table.size(); ++i) {
                Piece& piece = table.at(i);
                piece.size =
                    static_cast<std::uint8_t>(textOf(i).copy(piece.bytes.data(), piece.bytes.size()));
            }
        };
        Pieces made;
        fill(made.rows, [](std::size_t y) { return fmt::format("\x1b[{};", y + 1); });
        fill(made.columns, [](std::size_t x) { return fmt::format("{}H", x + 1); });
        fill(made.styles, [](std::size_t style) { return sequenceFor(static_cast<Style>(style)); });
        return made;
    }();
    return kPieces;
}

void Pen::put(Point cell, Style style, std::string_view text) {
    if (text.size() == 1) {
        put(cell, style, text.front());
        return;
    }
    prepare(cell, style);
    flush();
    *out_ += text;
    // Terminals disagree about the width of much that is not ASCII.
    state_.cursor = State{}.cursor;
}

void Pen::clearRestOfRow(Point cell) {
    prepare(cell, Style::Plain);
    flush();
    *out_ += "\x1b[K";
}

Pen::State Pen::lift() {
    flush();
    return state_;
}

void Pen::flush() {
    out_->append(pending_.data(), size_);
    size_ = 0;
}

}  // namespace warren::dialect
