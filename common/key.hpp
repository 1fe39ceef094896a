#pragma once

#include "common/unicode.hpp"

namespace warren {

/// A character's code point, or one of the named keys, which lie beyond Unicode.
/// The values are part of the native protocol.
enum class Key : char32_t {
    CtrlC = 0x03,
    CtrlD = 0x04,
    CtrlU = 0x15,
    Space = ' ',
    Unknown = kLastCodePoint + 1,
    Enter,
    Escape,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
};

[[nodiscard]] constexpr Key keyOf(char character) {
    return static_cast<Key>(static_cast<unsigned char>(character));
}

[[nodiscard]] constexpr char32_t codePoint(Key key) {
    return static_cast<char32_t>(key);
}

}  // namespace warren
