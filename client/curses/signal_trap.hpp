#pragma once

#include <array>
#include <csignal>
#include <optional>

namespace warren::client {

/// While it lives, the signals that concern a full screen become bytes in a pipe, so that the loop can
/// deal with them in its own time. Afterwards their handlers are as they were.
class SignalTrap {
public:
    SignalTrap();
    SignalTrap(const SignalTrap&) = delete;
    SignalTrap(SignalTrap&&) = delete;
    SignalTrap& operator=(const SignalTrap&) = delete;
    SignalTrap& operator=(SignalTrap&&) = delete;
    ~SignalTrap();

    /// Readable when a signal is waiting.
    [[nodiscard]] int descriptor() const { return pipe_[0]; }
    [[nodiscard]] std::optional<int> take() const;

    /// Does what Ctrl-Z usually does, and returns when the process is continued. Meanwhile the handlers are
    /// as they were, so that a stopped game can be killed.
    void stopProcess();

private:
    void trap();
    void release() const;

    static constexpr std::array kTrapped{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};

    std::array<int, 2> pipe_{};
    std::array<struct sigaction, kTrapped.size()> previous_{};
};

}  // namespace warren::client
