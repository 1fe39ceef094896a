#pragma once

#include <string>

#include "common/key.hpp"

namespace warren::ui {

/// A line being typed. It holds printable characters only.
class LineEditor {
public:
    static constexpr std::size_t kLongestLine = 1000;

    /// Takes characters, Backspace and Ctrl-U, and ignores other keys.
    void press(Key key) {
        if (key == Key::Backspace) {
            dropLastCharacter(text_);
        } else if (key == Key::CtrlU) {
            clear();
        } else if (isPrintable(codePoint(key))) {
            const std::size_t before = text_.size();
            appendUtf8(text_, codePoint(key));
            if (text_.size() > kLongestLine) {
                text_.resize(before);
                overflowed_ = true;
            }
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool overflowed() const { return overflowed_; }
    void clear() { *this = {}; }

private:
    std::string text_;
    bool overflowed_ = false;
};

}  // namespace warren::ui
