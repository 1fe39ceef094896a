#pragma once

#include "common/unicode.hpp"

namespace warren {

/// A character's code point, or one of the named keys, which lie beyond Unicode.
/// The values are part of the native protocol.
enum class Key : char32_t {
    CtrlC = 0x03,
    CtrlD = 0x04,
    Tab = 0x09,
    CtrlL = 0x0C,
    CtrlU = 0x15,
    Space = ' ',
    // These three are surrogates, which no text holds. A server that does not know them takes them for
    // unknown keys, whereas it would refuse a number after `End`.
    PasteStart = 0xD800,
    PasteEnd = 0xD801,
    /// Bytes that are not UTF-8.
    Malformed = 0xD802,
    Unknown = 0x110000,
    Enter = 0x110001,
    Escape = 0x110002,
    Backspace = 0x110003,
    Up = 0x110004,
    Down = 0x110005,
    Left = 0x110006,
    Right = 0x110007,
    PageUp = 0x110008,
    PageDown = 0x110009,
    Home = 0x11000A,
    End = 0x11000B,
};

[[nodiscard]] constexpr Key keyOf(char character) {
    return static_cast<Key>(static_cast<unsigned char>(character));
}

[[nodiscard]] constexpr char32_t codePoint(Key key) {
    return static_cast<char32_t>(key);
}

}  // namespace warren
