#include "server/session/line_editor.hpp"

namespace warren::session {

void LineEditor::press(Key key) {
    if (key == Key::Backspace) {
        dropLastCharacter(text_);
    } else if (key == Key::CtrlU) {
        clear();
    } else if (isPrintable(codePoint(key))) {
        appendUtf8(text_, codePoint(key));
        if (text_.size() > kLongestLine) {
            dropLastCharacter(text_);
            overflowed_ = true;
        }
    }
}

}  // namespace warren::session
