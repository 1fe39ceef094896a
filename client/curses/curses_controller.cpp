#include "client/curses/curses_controller.hpp"

#include <unistd.h>

#include "client/standard_input.hpp"

namespace warren::client {

using Clock = std::chrono::steady_clock;

void CursesController::prepare(Poller& poller, bool wantKeys) {
    wantKeys_ = wantKeys;
    poller.watch(screen_->signals().descriptor(), POLLIN);
    if (wantKeys) {
        poller.watch(STDIN_FILENO, POLLIN);
    }
    if (wantKeys && decoder_.midKey()) {
        poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(keyDeadline_ - Clock::now()));
    }
}

Input CursesController::read(const Poller& poller) {
    handleSignals();
    Input input;
    if (poller.isReady(STDIN_FILENO)) {
        input = readStandardInput(decoder_);
        keyDeadline_ = Clock::now() + decoder_.patience();
    } else if (wantKeys_ && Clock::now() >= keyDeadline_) {
        input.add(decoder_.flush());
    }
    if (input.ended) {
        throw Interrupted{SIGHUP};
    }
    if (std::erase(input.keys, Key::CtrlL) > 0) {
        screen_->resize();
    }
    return input;
}

void CursesController::handleSignals() {
    while (const std::optional<int> signal = screen_->signals().take()) {
        if (*signal == SIGWINCH) {
            screen_->resize();
        } else if (*signal == SIGTSTP) {
            screen_->suspend();
        } else {
            throw Interrupted{*signal};
        }
    }
}

}  // namespace warren::client
