#include "client/curses/signal_trap.hpp"

#include <fcntl.h>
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

struct sigaction setHandler(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    struct sigaction previous{};
    sigaction(signal, &action, &previous);
    return previous;
}

}  // namespace

SignalTrap::SignalTrap() {
    if (pipe2(pipe_.data(), O_NONBLOCK | O_CLOEXEC) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
    }
    trapPipe = pipe_[1];
    for (std::size_t i = 0; i < kTrapped.size(); ++i) {
        previous_.at(i) = setHandler(kTrapped.at(i), onSignal);
    }
}

SignalTrap::~SignalTrap() {
    for (std::size_t i = 0; i < kTrapped.size(); ++i) {
        sigaction(kTrapped.at(i), &previous_.at(i), nullptr);
    }
    trapPipe = -1;
    close(pipe_[0]);
    close(pipe_[1]);
}

std::optional<int> SignalTrap::take() const {
    unsigned char signal = 0;
    return read(descriptor(), &signal, 1) == 1 ? std::optional<int>{signal} : std::nullopt;
}

void SignalTrap::stopProcess() {
    setHandler(SIGTSTP, SIG_DFL);
    std::ignore = std::raise(SIGTSTP);
    setHandler(SIGTSTP, onSignal);
}

}  // namespace warren::client
