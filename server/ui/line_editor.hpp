#pragma once

#include <string>

#include "common/key.hpp"

namespace warren::ui {

/// A line being typed. It holds printable characters only.
class LineEditor {
public:
    static constexpr std::size_t kLongestLine = 1000;

    /// Takes characters, Backspace and Ctrl-U, and returns false for other keys.
    bool press(Key key) {
        if (key == Key::Backspace) {
            dropLastCharacter(text_);
        } else if (key == Key::CtrlU) {
            clear();
        } else if (key == Key::Malformed) {
            append(U'\uFFFD');
        } else if (isPrintable(codePoint(key))) {
            append(codePoint(key));
        } else {
            return false;
        }
        return true;
    }

    /// Replaces the line, as if that had been typed.
    void set(std::string_view text) {
        clear();
        while (!text.empty()) {
            const std::optional<char32_t> character = takeCharacter(text);
            press(character ? static_cast<Key>(*character) : Key::Malformed);
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool overflowed() const { return overflowed_; }
    /// Bytes that were not UTF-8 stand in the line as replacement characters, until they are erased.
    [[nodiscard]] bool isMalformed() const { return text_.find("\uFFFD") != std::string::npos; }
    void clear() { *this = {}; }

private:
    void append(char32_t character) {
        const std::size_t before = text_.size();
        appendUtf8(text_, character);
        if (text_.size() > kLongestLine) {
            text_.resize(before);
            overflowed_ = true;
        }
    }

    std::string text_;
    bool overflowed_ = false;
};

}  // namespace warren::ui
