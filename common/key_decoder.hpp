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
/// Each line end, escape sequence and multi-byte character is one key; all other white space is `Space`.
class KeyDecoder {
public:
    /// After this long, full-screen play stops waiting for the rest of a key.
    static constexpr std::chrono::milliseconds kLongestPause{100};

    [[nodiscard]] DecodedKeys feed(char byte);

    /// Gives up waiting for the rest of a key. Only a pause tells Esc from the start of an arrow.
    [[nodiscard]] DecodedKeys flush();

    [[nodiscard]] bool midKey() const { return state_ != State::Ground && state_ != State::AfterReturn; }

private:
    enum class State : std::uint8_t { Ground, AfterReturn, Escape, Sequence, ControlString, Character };

    void begin(char byte, DecodedKeys& keys);
    /// False if `byte` cannot be part of the unfinished key.
    bool extend(char byte, DecodedKeys& keys);
    bool extendEscape(char byte, DecodedKeys& keys);
    bool extendSequence(char byte, DecodedKeys& keys);
    bool extendControlString(char byte, DecodedKeys& keys);
    bool extendCharacter(char byte, DecodedKeys& keys);
    void finish(Key key, DecodedKeys& keys);

    State state_ = State::Ground;
    std::string pending_;
};

}  // namespace warren
