#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "client/poller.hpp"
#include "client/programs/descriptor.hpp"

namespace warren::client {

using Deadline = std::chrono::steady_clock::time_point;
using TimeLimit = std::chrono::duration<double>;

[[nodiscard]] Deadline deadlineIn(TimeLimit time);

/// How a program ended by itself.
struct Exit {
    int status = 0;
    /// The one that killed it; otherwise 0.
    int signal = 0;
};

/// "exited with status 1", "was killed by SIGSEGV (Segmentation fault)".
[[nodiscard]] std::string describe(const Exit& exit);

/// `text` as one word of a shell command.
[[nodiscard]] std::string shellQuoted(std::string_view text);
/// The same for a path, which must not be taken for an option.
[[nodiscard]] inline std::string shellPath(const std::string& path) {
    return shellQuoted(path.starts_with('-') ? "./" + path : path);
}

/// Someone's program, run by the shell, with pipes to it. Neither it nor anything that it starts outlives
/// this object. It is not confined in any other way.
class Process {
public:
    enum class Stderr : std::uint8_t { Kept, Shown };

    /// Throws `std::system_error`.
    explicit Process(const std::string& command, const std::string& folder = ".",
                     Stderr errors = Stderr::Kept);
    Process(const Process&) = delete;
    Process(Process&&) = delete;
    Process& operator=(const Process&) = delete;
    Process& operator=(Process&&) = delete;
    ~Process() { kill(); }

    /// Writes what its stdin takes now, and queues the rest.
    void send(std::string_view bytes);
    [[nodiscard]] std::size_t unsent() const { return unsent_.size() - sent_; }
    /// Once all has been written.
    void endInput();

    /// Waits until bytes can be moved, and moves some. False if the deadline has passed with no more output.
    bool exchange(Deadline deadline);
    // The same in two halves, for a loop that waits for other things too.
    void prepare(Poller& poller) const;
    void exchange(const Poller& poller);

    /// Its stdout so far. The caller removes what it has dealt with.
    [[nodiscard]] std::string& output() { return output_; }
    [[nodiscard]] bool outputEnded() const { return !stdout_.isOpen(); }
    /// Its stderr so far. Of a long one, only the start and the end are kept.
    [[nodiscard]] std::string errors() const;

    /// Ends its input, and waits for it to exit, dropping further output. Nothing if it had to be killed.
    std::optional<Exit> finish(Deadline deadline);
    void kill();

private:
    void writeInput();
    void readErrors();

    Descriptor stdin_;
    Descriptor stdout_;
    Descriptor stderr_;
    Descriptor control_;
    pid_t supervisor_ = 0;
    std::string unsent_;
    std::size_t sent_ = 0;
    bool inputEnded_ = false;
    std::string output_;
    std::string errors_;
    std::size_t errorsLeftOut_ = 0;
    std::optional<Exit> exit_;
};

/// The last line that is not blank, made safe and short.
[[nodiscard]] std::string lastLineIn(std::string_view text);

}  // namespace warren::client
