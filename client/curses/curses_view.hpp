#pragma once

#include "client/curses/curses_screen.hpp"
#include "client/view.hpp"
#include "common/layout.hpp"

namespace warren::client {

/// Shows the latest frame, fitted to the terminal.
class CursesView final : public View {
public:
    explicit CursesView(CursesScreen& screen) : screen_{&screen} {}

    void show(const Frame& frame) override { frame_ = frame; }
    /// Text comes only when the server cannot send a frame, and stands until it can.
    void write(const Text& text) override {
        frame_.footer = wrapped(text.text.substr(0, text.text.find('\n')), Style::Reverse);
    }
    /// ncurses sends only what has changed, so this also serves after a resize.
    void flush() override { screen_->paint(layOut(frame_, screen_->size())); }

private:
    CursesScreen* screen_;
    Frame frame_;
};

}  // namespace warren::client
