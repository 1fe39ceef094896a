#include "client/curses/signal_trap.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>
#include <tuple>

namespace warren::client {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler can reach nothing else.
std::atomic<int> trapPipe{-1};

void onSignal(int signal) {
    const int savedErrno = errno;
    const auto byte = static_cast<unsigned char>(signal);
    std::ignore = write(trapPipe, &byte, 1);
    errno = savedErrno;
}

}  // namespace

SignalTrap::SignalTrap() {
    if (pipe2(pipe_.data(), O_NONBLOCK | O_CLOEXEC) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
    }
    trapPipe = pipe_[1];
    trap();
}

SignalTrap::~SignalTrap() {
    release();
    trapPipe = -1;
    close(pipe_[0]);
    close(pipe_[1]);
}

std::optional<int> SignalTrap::take() const {
    unsigned char signal = 0;
    return read(descriptor(), &signal, 1) == 1 ? std::optional<int>{signal} : std::nullopt;
}

void SignalTrap::stopProcess() {
    release();
    std::ignore = std::raise(SIGTSTP);
    // Continued in the background, this stops again until the terminal is ours.
    tcdrain(STDOUT_FILENO);
    trap();
}

void SignalTrap::trap() {
    struct sigaction action{};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < kTrapped.size(); ++i) {
        sigaction(kTrapped.at(i), &action, &previous_.at(i));
    }
}

void SignalTrap::release() const {
    for (std::size_t i = 0; i < kTrapped.size(); ++i) {
        sigaction(kTrapped.at(i), &previous_.at(i), nullptr);
    }
}

}  // namespace warren::client
