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
        {"7~", Key::Home},
        {"8~", Key::End},
    });
    const auto* found = std::ranges::find(kNamed, ending, &std::pair<std::string_view, Key>::first);
    return found == kNamed.end() ? Key::Unknown : found->second;
}

bool isControlByte(char byte) {
    return static_cast<unsigned char>(byte) < ' ';
}

// As in rxvt's Shift-Home. Anywhere else, more follows a dollar sign.
bool isNumberAndDollar(std::string_view ending) {
    return ending.size() > 1 && ending.ends_with('$') &&
           ending.find_first_not_of("0123456789") == ending.size() - 1;
}

}  // namespace

DecodedKeys KeyDecoder::feed(char byte) {
    DecodedKeys keys;
    if (!extend(byte, keys)) {
        cutShort(keys);
        begin(byte, keys);
    }
    lastByte_ = byte;
    return keys;
}

DecodedKeys KeyDecoder::flush() {
    DecodedKeys keys;
    cutShort(keys);
    if (std::exchange(pasting_, false)) {
        keys.add(Key::PasteEnd);
        if (keyOf(lastByte_) == Key::CtrlC) {
            keys.add(Key::CtrlC);
        }
    }
    return keys;
}

std::chrono::milliseconds KeyDecoder::patience() const {
    // Esc or Ctrl-C with nothing after it was typed, by someone whose paste has lost its end.
    const bool mayBeTyped = pasting_ ? lastByte_ == kEscapeByte || keyOf(lastByte_) == Key::CtrlC
                                     : state_ != State::Sequence || pending_.empty();
    return mayBeTyped ? kLongestPause : kLongestDelay;
}

void KeyDecoder::begin(char byte, DecodedKeys& keys) {
    state_ = byte == '\r' ? State::AfterReturn : State::Ground;
    if (byte == '\r' || byte == '\n') {
        add(pasting_ ? Key::Space : Key::Enter, keys);
    } else if (byte == '\t' || byte == '\v' || byte == '\f') {
        add(mode_ == Mode::Lines || pasting_ ? Key::Space : keyOf(byte), keys);
    } else if (byte == '\b' || byte == '\x7f') {
        add(Key::Backspace, keys);
    } else if (byte == kEscapeByte) {
        state_ = State::Escape;
    } else if (U8_IS_LEAD(byte)) {
        state_ = State::Character;
        pending_ = byte;
    } else {
        add(U8_IS_SINGLE(byte) ? keyOf(byte) : Key::Malformed, keys);
    }
}

bool KeyDecoder::extend(char byte, DecodedKeys& keys) {
    switch (state_) {
        case State::Ground: return false;
        case State::AfterReturn: state_ = State::Ground; return byte == '\n' || byte == '\0';
        case State::Escape: return extendEscape(byte, keys);
        case State::Sequence: return extendSequence(byte, keys);
        case State::ControlString: return extendControlString(byte, keys);
        case State::Mouse: return extendMouse(byte, keys);
        case State::Character: return extendCharacter(byte, keys);
    }
    return false;
}

bool KeyDecoder::extendEscape(char byte, DecodedKeys& keys) {
    if (byte == '[' || byte == 'O') {
        state_ = State::Sequence;
    } else if (byte == ']') {
        state_ = State::ControlString;
    } else if (mode_ == Mode::FullScreen) {
        extendFullScreenEscape(byte, keys);
    } else if (byte > ' ' && byte <= '~') {
        finish(Key::Unknown, keys);
    } else {
        return false;
    }
    return true;
}

void KeyDecoder::extendFullScreenEscape(char byte, DecodedKeys& keys) {
    if (byte == 'P' || byte == 'X' || byte == '^' || byte == '_') {
        state_ = State::ControlString;
    } else if (byte == kEscapeByte || U8_IS_LEAD(byte)) {
        prefixed_ = true;
        begin(byte, keys);
    } else {
        finish(Key::Unknown, keys);
        state_ = byte == '\r' ? State::AfterReturn : State::Ground;
    }
}

bool KeyDecoder::extendSequence(char byte, DecodedKeys& keys) {
    if (!isPrintableAscii(static_cast<unsigned char>(byte))) {
        return false;
    }
    if (pending_.size() < kLongestKeptSequence) {
        pending_ += byte;
    }
    const bool isFullScreen = mode_ == Mode::FullScreen;
    // The Linux console's function keys have a second bracket, which would otherwise end the sequence.
    const bool ends = (byte >= '@' && pending_ != "[") || (isFullScreen && isNumberAndDollar(pending_));
    if (isFullScreen && (pending_ == "200~" || pending_ == "201~")) {
        const bool starts = pending_ == "200~";
        pasting_ = false;
        prefixed_ = false;
        finish(starts ? Key::PasteStart : Key::PasteEnd, keys);
        pasting_ = starts;
    } else if (isFullScreen && pending_ == "M" && lastByte_ == '[') {
        state_ = State::Mouse;
    } else if (ends) {
        finish(keyOfSequence(pending_), keys);
    }
    return true;
}

bool KeyDecoder::extendControlString(char byte, DecodedKeys& keys) {
    if (byte == '\a' || (byte == '\\' && lastByte_ == kEscapeByte)) {
        finish(Key::Unknown, keys);
    } else if (mode_ == Mode::FullScreen && byte == kEscapeByte) {
        // A backslash should follow, but so may the start or the end of a paste.
        prefixed_ = true;
        state_ = State::Escape;
    } else {
        return mode_ == Mode::FullScreen ? !isControlByte(byte) : byte != '\r' && byte != '\n';
    }
    return true;
}

// The oldest kind of mouse report: an M, and then a byte each for the button, the column and the row.
bool KeyDecoder::extendMouse(char byte, DecodedKeys& keys) {
    constexpr std::size_t kReportLength = 4;
    if (isControlByte(byte)) {
        return false;
    }
    pending_ += byte;
    if (pending_.size() == kReportLength) {
        finish(Key::Unknown, keys);
    }
    return true;
}

bool KeyDecoder::extendCharacter(char byte, DecodedKeys& keys) {
    if (!U8_IS_TRAIL(byte)) {
        return false;
    }
    pending_ += byte;
    if (std::ssize(pending_) > U8_COUNT_TRAIL_BYTES(pending_.front())) {
        std::string_view bytes = pending_;
        finish(static_cast<Key>(takeCharacter(bytes).value_or(codePoint(Key::Malformed))), keys);
    }
    return true;
}

void KeyDecoder::cutShort(DecodedKeys& keys) {
    if (state_ == State::Character) {
        finish(Key::Malformed, keys);
    } else if (isUnfinished()) {
        finish(state_ == State::Escape ? Key::Escape : Key::Unknown, keys);
    }
}

void KeyDecoder::finish(Key key, DecodedKeys& keys) {
    add(std::exchange(prefixed_, false) ? Key::Unknown : key, keys);
    pending_.clear();
    state_ = State::Ground;
}

void KeyDecoder::add(Key key, DecodedKeys& keys) const {
    if (!pasting_ || isPrintable(codePoint(key)) || key == Key::Malformed) {
        keys.add(key);
    }
}

}  // namespace warren
