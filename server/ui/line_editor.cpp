#include "server/ui/line_editor.hpp"

namespace warren::ui {

void LineEditor::press(Key key) {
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

}  // namespace warren::ui
