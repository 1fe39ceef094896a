#pragma once

#include <cstdint>

namespace warren {

/// A colour and attributes, joined with `|`. The values are part of the native protocol, and the colours
/// have their ANSI numbers.
enum class Style : std::uint8_t {
    Plain = 0,
    Red = 1,
    Green = 2,
    Yellow = 3,
    Blue = 4,
    Magenta = 5,
    Cyan = 6,
    /// Drawn on black, since the terminal's own background may be white too.
    White = 7,
    Bold = 8,
    Dim = 16,
    Reverse = 32,
    /// Marks the last rows of a frame's body as an aside, which is shown whole or not at all. An empty row
    /// parts it from a smaller one, to show in its place.
    Aside = 64,
};

constexpr int kColourCount = 8;

[[nodiscard]] constexpr Style operator|(Style a, Style b) {
    return static_cast<Style>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

[[nodiscard]] constexpr bool hasAttribute(Style style, Style attribute) {
    return (static_cast<unsigned>(style) & static_cast<unsigned>(attribute)) != 0;
}

[[nodiscard]] constexpr Style without(Style style, Style attribute) {
    return static_cast<Style>(static_cast<unsigned>(style) & ~static_cast<unsigned>(attribute));
}

/// 0 is the terminal's own colour.
[[nodiscard]] constexpr int colourOf(Style style) {
    return static_cast<int>(style) % kColourCount;
}

}  // namespace warren
