#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warren {

[[nodiscard]] constexpr bool isPrintableAscii(char32_t character) {
    return character >= ' ' && character <= '~';
}

[[nodiscard]] bool isAscii(std::string_view text);

/// False for what could steer a terminal or reorder the text around it.
[[nodiscard]] bool isPrintable(char32_t character);

void appendUtf8(std::string& text, char32_t character);

/// Removes the first character from a non-empty `text`. Where it is malformed, removes one byte and
/// returns nothing.
std::optional<char32_t> takeCharacter(std::string_view& text);

/// Removes and returns the first grapheme cluster: a letter with its marks, a flag or a joined emoji.
std::string_view takeCluster(std::string_view& text);

/// Removes the last grapheme cluster, if there is one.
void dropLastCharacter(std::string& text);

/// `text` with `?` for each malformed or unprintable character. All foreign text passes through this.
[[nodiscard]] std::string printable(std::string_view text);

/// The terminal columns that `text` fills. As in ncurses, a cluster has the sum of its characters' widths.
[[nodiscard]] int displayWidth(std::string_view text);

/// The longest start of `text` that fits in `columns` and ends with a whole grapheme cluster.
[[nodiscard]] std::string_view clipped(std::string_view text, int columns);

/// `printable(text)`, ending in "..." where it had to be cut to fit in `columns`.
[[nodiscard]] std::string shortened(std::string_view text, int columns);

/// `text`, followed by spaces up to `columns`.
[[nodiscard]] std::string padded(std::string_view text, int columns);

}  // namespace warren
