#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/grid.hpp"

namespace warren {

/// Printable UTF-8 in one style.
struct Span {
    std::string text;
    Style style = Style::Plain;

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

[[nodiscard]] inline Line lineOf(std::string text, Style style = Style::Plain) {
    return {Span{std::move(text), style}};
}

[[nodiscard]] std::string plainText(const Line& line);

/// Each line with LF after it.
[[nodiscard]] std::string plainText(const std::vector<Line>& lines);

/// Appends the frame as print mode shows it.
void appendText(std::string& out, const Frame& frame, std::string_view lineEnd = "\n");

}  // namespace warren
