#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warren {

constexpr char32_t kLastCodePoint = 0x10FFFF;

[[nodiscard]] constexpr bool isPrintableAscii(char32_t character) {
    return character >= ' ' && character <= '~';
}

/// False for what could steer a terminal or reorder the text around it.
[[nodiscard]] bool isPrintable(char32_t character);

void appendUtf8(std::string& text, char32_t character);

/// How many bytes the character that starts with `lead` has; 0 if none starts with it.
[[nodiscard]] std::size_t utf8Length(unsigned char lead);

/// Removes the first character from a non-empty `text`. Where it is malformed, removes one byte and
/// returns nothing.
std::optional<char32_t> takeCharacter(std::string_view& text);

void dropLastCharacter(std::string& text);

/// `text` with `?` for each malformed or unprintable character. All foreign text passes through this.
[[nodiscard]] std::string printable(std::string_view text);

/// The terminal columns that `text` fills.
[[nodiscard]] int displayWidth(std::string_view text);

/// The longest start of `text` that fits in `columns`.
[[nodiscard]] std::string_view clipped(std::string_view text, int columns);

/// `printable(text)`, ending in "..." where it had to be cut to fit in `columns`.
[[nodiscard]] std::string shortened(std::string_view text, int columns);

/// `text`, followed by spaces up to `columns`.
[[nodiscard]] std::string padded(std::string_view text, int columns);

}  // namespace warren
