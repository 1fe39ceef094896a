#pragma once

#include <chrono>
#include <exception>

#include "client/controller.hpp"
#include "client/curses/curses_screen.hpp"

namespace warren::client {

/// A signal asked the process to end. Whoever catches this has the terminal back, and passes the signal on.
class Interrupted : public std::exception {
public:
    explicit Interrupted(int signal) : signal_{signal} {}

    [[nodiscard]] int signal() const { return signal_; }

private:
    int signal_;
};

/// Keys as they are pressed, and the terminal's signals. It decodes keys as the server does for telnet, so
/// both forms of each arrow work, whatever terminfo says.
class CursesController final : public Controller {
public:
    explicit CursesController(CursesScreen& screen) : screen_{&screen} {
        decoder_.setMode(KeyDecoder::Mode::FullScreen);
    }

    void prepare(Poller& poller, bool wantKeys) override;
    /// Throws `Interrupted`.
    Input read(const Poller& poller) override;

private:
    void handleSignals();

    CursesScreen* screen_;
    KeyDecoder decoder_;
    std::chrono::steady_clock::time_point keyDeadline_;
    bool wantKeys_ = false;
};

}  // namespace warren::client
