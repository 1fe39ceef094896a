#include "client/programs/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <tuple>

#include "client/programs/supervisor.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::client {
namespace {

/// Of stderr's start, and at least as much of its end.
constexpr std::size_t kErrorsKept = std::size_t{32} << 10U;

void checkPipe(int result) {
    if (result < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
    }
}

// Returns the program's end, and makes `own` the other, which never blocks.
Descriptor pipeTo(Descriptor& own, bool isInput) {
    std::array<int, 2> ends{};
    checkPipe(pipe2(ends.data(), O_CLOEXEC));
    own = Descriptor{ends.at(isInput ? 1 : 0)};
    fcntl(own.get(), F_SETFL, O_NONBLOCK);  // NOLINT(cppcoreguidelines-pro-type-vararg): a system call.
    return Descriptor{ends.at(isInput ? 0 : 1)};
}

// Closes the pipe at its end. False if nothing came.
bool readFrom(Descriptor& pipe, std::string& text) {
    thread_local std::array<char, std::size_t{64} << 10U> buffer;
    const ssize_t size = read(pipe.get(), buffer.data(), buffer.size());
    if (size > 0) {
        text.append(buffer.data(), static_cast<std::size_t>(size));
    } else if (size == 0) {
        pipe.close();
    }
    return size > 0;
}

void waitUntil(Poller& poller, Deadline deadline) {
    poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now()));
    poller.wait();
}

Exit exitOf(int waitStatus) {
    if (WIFSIGNALED(waitStatus)) {
        return {0, WTERMSIG(waitStatus)};
    }
    // The shell reports its child's crash as one of these. Any other status is taken to be the program's own.
    constexpr int kSignalled = 128;
    constexpr std::array kCrashes{SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV};
    const int status = WEXITSTATUS(waitStatus);
    return std::ranges::count(kCrashes, status - kSignalled) > 0 ? Exit{0, status - kSignalled}
                                                                 : Exit{status};
}

}  // namespace

Deadline deadlineIn(TimeLimit time) {
    return Deadline::clock::now() + std::chrono::duration_cast<Deadline::duration>(time);
}

std::string describe(const Exit& exit) {
    if (exit.signal == 0) {
        return fmt::format("exited with status {}", exit.status);
    }
    const char* name = sigabbrev_np(exit.signal);
    return name != nullptr ? fmt::format("was killed by SIG{} ({})", name, sigdescr_np(exit.signal))
                           : fmt::format("was killed by signal {}", exit.signal);
}

std::string shellQuoted(std::string_view text) {
    if (!text.empty() &&
        lowered(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./") == std::string::npos) {
        return std::string{text};
    }
    std::string word = "'";
    for (const char byte : text) {
        word += byte == '\'' ? std::string_view{"'\\''"} : std::string_view{&byte, 1};
    }
    return word + '\'';
}

Process::Process(const std::string& command, const std::string& folder, Stderr errors) {
    // A program that stops reading must not end Warren.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    const Descriptor input = pipeTo(stdin_, true);
    const Descriptor output = pipeTo(stdout_, false);
    const Descriptor error = errors == Stderr::Kept ? pipeTo(stderr_, false) : Descriptor{};
    std::array<int, 2> ends{};
    checkPipe(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    control_ = Descriptor{ends[0]};
    const Descriptor farControl{ends[1]};
    supervisor_ =
        supervise(command, folder, {input.get(), output.get(), error.isOpen() ? error.get() : STDERR_FILENO},
                  farControl.get());
}

void Process::send(std::string_view bytes) {
    if (stdin_.isOpen()) {
        unsent_ += bytes;
        writeInput();
    }
}

void Process::endInput() {
    inputEnded_ = true;
    writeInput();
}

bool Process::exchange(Deadline deadline) {
    // Asked first, so that output which came in time counts, however late this process is run.
    const bool isLate = Deadline::clock::now() >= deadline;
    const std::size_t before = output_.size();
    Poller poller;
    prepare(poller);
    waitUntil(poller, deadline);
    exchange(poller);
    return !isLate || output_.size() > before;
}

void Process::prepare(Poller& poller) const {
    poller.watch(stdout_.get(), POLLIN);
    poller.watch(stderr_.get(), POLLIN);
    if (unsent() > 0) {
        poller.watch(stdin_.get(), POLLOUT);
    }
}

void Process::exchange(const Poller& poller) {
    if (poller.isReady(stdin_.get())) {
        writeInput();
    }
    if (poller.isReady(stderr_.get())) {
        readErrors();
    }
    if (poller.isReady(stdout_.get())) {
        readFrom(stdout_, output_);
    }
}

std::string Process::errors() const {
    return errorsLeftOut_ == 0 ? errors_
                               : fmt::format("{}\n[{} bytes left out]\n{}", errors_.substr(0, kErrorsKept),
                                             errorsLeftOut_, errors_.substr(kErrorsKept));
}

std::optional<Exit> Process::finish(Deadline deadline) {
    endInput();
    const std::size_t kept = output_.size();
    for (bool isLate = false; control_.isOpen() && !isLate;) {
        isLate = Deadline::clock::now() >= deadline;
        Poller poller;
        prepare(poller);
        poller.watch(control_.get(), POLLIN);
        waitUntil(poller, deadline);
        exchange(poller);
        output_.resize(kept);
        if (poller.isReady(control_.get())) {
            // The program may have killed its supervisor, which then says nothing.
            int status = W_EXITCODE(0, SIGKILL);
            std::ignore = read(control_.get(), &status, sizeof status);
            exit_ = exitOf(status);
            break;
        }
    }
    kill();
    return exit_;
}

void Process::kill() {
    if (!control_.isOpen()) {
        return;
    }
    // Closing would not do, while another thread's new supervisor still has a copy.
    shutdown(control_.get(), SHUT_WR);
    while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
    }
    control_.close();
    stdin_.close();
    if (stderr_.isOpen()) {
        readErrors();
    }
}

void Process::writeInput() {
    if (unsent() > 0) {
        const ssize_t size = write(stdin_.get(), &unsent_.at(sent_), unsent());
        sent_ += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
        if (size < 0 && errno == EPIPE) {
            stdin_.close();
        }
    }
    if (unsent() == 0 || !stdin_.isOpen()) {
        unsent_.clear();
        sent_ = 0;
    }
    if (unsent() == 0 && inputEnded_) {
        stdin_.close();
    }
}

void Process::readErrors() {
    if (readFrom(stderr_, errors_) && errors_.size() > 2 * kErrorsKept) {
        const std::size_t surplus = errors_.size() - (2 * kErrorsKept);
        errors_.erase(kErrorsKept, surplus);
        errorsLeftOut_ += surplus;
    }
}

std::string lastLineIn(std::string_view text) {
    constexpr int kLongest = 160;
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    return shortened(trim(text.substr(text.rfind('\n') + 1)), kLongest);
}

}  // namespace warren::client
