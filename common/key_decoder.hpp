#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <iterator>
#include <string>

#include "common/key.hpp"

namespace warren {

/// The keys that one byte completes. There are two where it also cuts short an unfinished one.
class DecodedKeys {
public:
    void add(Key key) { keys_.at(count_++) = key; }

    [[nodiscard]] auto begin() const { return keys_.begin(); }
    [[nodiscard]] auto end() const { return std::next(keys_.begin(), count_); }

private:
    std::array<Key, 2> keys_{Key::Unknown, Key::Unknown};
    std::uint8_t count_ = 0;
};

/// Turns a terminal's bytes into keys. It takes a byte at a time, so it cannot matter how input was split.
/// Each line end, escape sequence and multi-byte character is one key.
class KeyDecoder {
public:
    enum class Mode : std::uint8_t {
        /// Pauses mean nothing, so Esc is a key of its own unless a printable character follows. All white
        /// space but line ends is `Space`.
        Lines,
        /// Whatever follows Esc without a pause belongs to it. A bracketed paste is `PasteStart`, its text
        /// on one line, and `PasteEnd`.
        FullScreen,
    };

    /// After this long, full-screen play stops waiting for the rest of a key.
    static constexpr std::chrono::milliseconds kLongestPause{100};
    /// The same for what can only have been held up on its way, such as the rest of a paste.
    static constexpr std::chrono::milliseconds kLongestDelay{1000};

    void setMode(Mode mode) { mode_ = mode; }

    [[nodiscard]] DecodedKeys feed(char byte);

    /// Gives up waiting for the rest of a key or a paste. Only a pause tells Esc from the start of an arrow.
    [[nodiscard]] DecodedKeys flush();

    [[nodiscard]] bool midKey() const { return isUnfinished() || pasting_; }
    /// How long a full screen waits for the next byte, while `midKey`.
    [[nodiscard]] std::chrono::milliseconds patience() const;

private:
    enum class State : std::uint8_t {
        Ground,
        AfterReturn,
        Escape,
        Sequence,
        ControlString,
        Mouse,
        Character
    };

    [[nodiscard]] bool isUnfinished() const {
        return state_ != State::Ground && state_ != State::AfterReturn;
    }
    void begin(char byte, DecodedKeys& keys);
    /// False if `byte` cannot be part of the unfinished key.
    bool extend(char byte, DecodedKeys& keys);
    bool extendEscape(char byte, DecodedKeys& keys);
    void extendFullScreenEscape(char byte, DecodedKeys& keys);
    bool extendSequence(char byte, DecodedKeys& keys);
    bool extendControlString(char byte, DecodedKeys& keys);
    bool extendMouse(char byte, DecodedKeys& keys);
    bool extendCharacter(char byte, DecodedKeys& keys);
    void cutShort(DecodedKeys& keys);
    void finish(Key key, DecodedKeys& keys);
    void add(Key key, DecodedKeys& keys) const;

    Mode mode_ = Mode::Lines;
    State state_ = State::Ground;
    /// The unfinished key follows an Esc, as it does with Alt, and so is unknown.
    bool prefixed_ = false;
    bool pasting_ = false;
    char lastByte_ = 0;
    std::string pending_;
};

}  // namespace warren
