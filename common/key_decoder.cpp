#include "common/key_decoder.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace warren {
namespace {

constexpr char kEscapeByte = '\x1b';

// No named key is longer; the rest of a longer sequence is read and not kept.
constexpr std::size_t kLongestKeptSequence = 8;

Key keyOfSequence(std::string_view ending) {
    static constexpr auto kNamed = std::to_array<std::pair<std::string_view, Key>>({
        {"A", Key::Up},
        {"B", Key::Down},
        {"C", Key::Right},
        {"D", Key::Left},
        {"H", Key::Home},
        {"F", Key::End},
        {"1~", Key::Home},
        {"4~", Key::End},
        {"5~", Key::PageUp},
        {"6~", Key::PageDown},
    });
    const auto* found = std::ranges::find(kNamed, ending, &std::pair<std::string_view, Key>::first);
    return found == kNamed.end() ? Key::Unknown : found->second;
}

}  // namespace

DecodedKeys KeyDecoder::feed(char byte) {
    DecodedKeys keys;
    if (!extend(byte, keys)) {
        keys = flush();
        begin(byte, keys);
    }
    return keys;
}

DecodedKeys KeyDecoder::flush() {
    DecodedKeys keys;
    if (midKey()) {
        finish(state_ == State::Escape ? Key::Escape : Key::Unknown, keys);
    }
    return keys;
}

void KeyDecoder::begin(char byte, DecodedKeys& keys) {
    state_ = byte == '\r' ? State::AfterReturn : State::Ground;
    if (byte == '\r' || byte == '\n') {
        keys.add(Key::Enter);
    } else if (byte == '\t' || byte == '\v' || byte == '\f') {
        keys.add(Key::Space);
    } else if (byte == '\b' || byte == '\x7f') {
        keys.add(Key::Backspace);
    } else if (byte == kEscapeByte) {
        state_ = State::Escape;
    } else if (U8_IS_LEAD(byte)) {
        state_ = State::Character;
        pending_ = byte;
    } else {
        keys.add(U8_IS_SINGLE(byte) ? keyOf(byte) : Key::Unknown);
    }
}

bool KeyDecoder::extend(char byte, DecodedKeys& keys) {
    switch (state_) {
        case State::Ground: return false;
        case State::AfterReturn: state_ = State::Ground; return byte == '\n' || byte == '\0';
        case State::Escape: return extendEscape(byte, keys);
        case State::Sequence: return extendSequence(byte, keys);
        case State::ControlString: return extendControlString(byte, keys);
        case State::Character: return extendCharacter(byte, keys);
    }
    return false;
}

bool KeyDecoder::extendEscape(char byte, DecodedKeys& keys) {
    if (byte == '[' || byte == 'O') {
        state_ = State::Sequence;
    } else if (byte == ']') {
        state_ = State::ControlString;
    } else if (byte > ' ' && byte <= '~') {
        finish(Key::Unknown, keys);
    } else {
        return false;
    }
    return true;
}

bool KeyDecoder::extendSequence(char byte, DecodedKeys& keys) {
    if (!isPrintableAscii(static_cast<unsigned char>(byte))) {
        return false;
    }
    if (pending_.size() < kLongestKeptSequence) {
        pending_ += byte;
    }
    // The Linux console's function keys have a second bracket, which would otherwise end the sequence.
    if (byte >= '@' && pending_ != "[") {
        finish(keyOfSequence(pending_), keys);
    }
    return true;
}

bool KeyDecoder::extendControlString(char byte, DecodedKeys& keys) {
    if (byte == '\a' || (byte == '\\' && pending_.starts_with(kEscapeByte))) {
        finish(Key::Unknown, keys);
    } else {
        pending_ = byte;
    }
    return byte != '\r' && byte != '\n';
}

bool KeyDecoder::extendCharacter(char byte, DecodedKeys& keys) {
    if (!U8_IS_TRAIL(byte)) {
        return false;
    }
    pending_ += byte;
    if (std::ssize(pending_) > U8_COUNT_TRAIL_BYTES(pending_.front())) {
        std::string_view bytes = pending_;
        finish(static_cast<Key>(takeCharacter(bytes).value_or(codePoint(Key::Unknown))), keys);
    }
    return true;
}

void KeyDecoder::finish(Key key, DecodedKeys& keys) {
    keys.add(key);
    pending_.clear();
    state_ = State::Ground;
}

}  // namespace warren
