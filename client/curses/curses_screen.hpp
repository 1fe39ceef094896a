#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "client/curses/signal_trap.hpp"
#include "common/frame.hpp"

struct screen;

namespace warren::client {

/// The terminal's type is unknown, or it cannot move its cursor.
class UnusableTerminal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `UnusableTerminal`, and leaves the terminal untouched.
void requireUsableTerminal();

/// Holds the terminal in full-screen mode, and gives it back as it was.
class CursesScreen {
public:
    /// Throws `UnusableTerminal`.
    CursesScreen();
    CursesScreen(const CursesScreen&) = delete;
    CursesScreen(CursesScreen&&) = delete;
    CursesScreen& operator=(const CursesScreen&) = delete;
    CursesScreen& operator=(CursesScreen&&) = delete;
    ~CursesScreen();

    [[nodiscard]] const SignalTrap& signals() const { return signals_; }
    [[nodiscard]] Size size() const { return size_; }

    void paint(std::vector<Line> rows);
    /// Takes up the terminal's size, and has the next `paint` draw everything.
    void resize();
    /// Gives the terminal back, stops the process, and takes the terminal again when it is continued.
    void suspend();

private:
    // Set before ncurses starts, which then leaves no handlers of its own behind.
    SignalTrap signals_;
    std::string previousLocale_;
    screen* screen_;
    Size size_;
    std::vector<Line> painted_;
    bool inColour_ = false;
};

}  // namespace warren::client
