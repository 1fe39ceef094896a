#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/grid.hpp"

namespace warren {

/// What a span is, for a view that draws more than text. The values are part of the page's protocol.
enum class Role : std::uint8_t {
    Text,
    /// A menu's row that can be chosen. The one under the cursor is reversed.
    Choice,
    /// A menu's first or last row, where there are more beyond it.
    Edge,
    /// The keys of a hint. The next span says what they do.
    Keys,
    /// Says what Enter leads to. Bold marks it as the main choice.
    Proceed,
    /// A cell of the grid, in a legend.
    Symbol,
    /// A seat's digit.
    Seat,
    /// A link or a command to hand to a friend.
    Invitation,
    /// Two rows of a QR code, in half blocks that stand for its light modules.
    QrCode,
    /// The label of a line being typed. The next span is what has been typed.
    Question,
    /// The rest of the row above, which was too long.
    Continuation,
    /// How far the player has come in the game of a menu's row.
    Mark,
    /// Cells of a grid, in a preview.
    Board,
};

/// Printable UTF-8 in one style.
struct Span {
    std::string text;
    Style style = Style::Plain;
    Role role = Role::Text;

    friend bool operator==(const Span&, const Span&) = default;
};

using Line = std::vector<Span>;

/// What every view draws around a frame's grid.
constexpr Cell kBorder{'*', Style::Dim};

/// All that a player sees at one moment, from top to bottom: a game has a grid, a menu has a body.
struct Frame {
    std::vector<Line> header;
    Grid grid;
    std::vector<Line> body;
    /// Shown in full-screen play only.
    std::vector<Line> footer;
    /// What a small terminal keeps in view: a cell counted from the grid's top left, or a row of the body.
    Point focus;

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// A key seldom changes the footer, which costs more to draw than the game does. So a frame can be handed on
/// without it.
enum class Footer : std::uint8_t { Drawn, AsBefore };

[[nodiscard]] inline Line lineOf(std::string text, Style style = Style::Plain, Role role = Role::Text) {
    return {Span{std::move(text), style, role}};
}

[[nodiscard]] std::string plainText(const Line& line);

/// Each line with LF after it.
[[nodiscard]] std::string plainText(const std::vector<Line>& lines);

/// Appends the frame as print mode shows it.
void appendText(std::string& out, const Frame& frame, std::string_view lineEnd = "\n");

}  // namespace warren
