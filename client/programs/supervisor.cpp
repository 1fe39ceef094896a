#include "client/programs/supervisor.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <system_error>
#include <tuple>
#include <utility>

#include "client/programs/descriptor.hpp"
#include "common/text.hpp"

// The supervisor is a fork of a process with threads, so it makes system calls and takes no lock or memory.
// NOLINTBEGIN(cppcoreguidelines-pro-type-vararg): those are declared with varargs.

namespace warren::client {
namespace {

/// All that starting the command needs, made before the fork.
class ShellCommand {
public:
    ShellCommand(std::string command, const std::string& folder, const std::array<int, 3>& streams)
        : words_{"sh", "-c", std::move(command)} {
        posix_spawn_file_actions_init(&actions_);
        int target = 0;
        for (const int stream : streams) {
            posix_spawn_file_actions_adddup2(&actions_, stream, target++);
        }
        posix_spawn_file_actions_addclosefrom_np(&actions_, target);
        posix_spawn_file_actions_addchdir_np(&actions_, folder.c_str());

        sigset_t signals{};
        posix_spawnattr_init(&attributes_);
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes_, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes_, &signals);
        // In a session of its own it has no terminal, and is one group to kill.
        posix_spawnattr_setflags(&attributes_,
                                 POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    }
    ShellCommand(const ShellCommand&) = delete;
    ShellCommand(ShellCommand&&) = delete;
    ShellCommand& operator=(const ShellCommand&) = delete;
    ShellCommand& operator=(ShellCommand&&) = delete;
    ~ShellCommand() {
        posix_spawn_file_actions_destroy(&actions_);
        posix_spawnattr_destroy(&attributes_);
    }

    /// 0 if it cannot be started.
    pid_t start() {
        const std::array<char*, 4> arguments{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
        pid_t shell = 0;
        return posix_spawn(&shell, "/bin/sh", &actions_, &attributes_, arguments.data(), environ) == 0 ? shell
                                                                                                       : 0;
    }

private:
    std::array<std::string, 3> words_;
    posix_spawn_file_actions_t actions_{};
    posix_spawnattr_t attributes_{};
};

// From "PID (NAME) STATE PARENT ...", where the name may hold anything.
pid_t parentOf(std::string_view process) {
    std::array<char, 32> path{};
    char* end = path.data();
    for (const std::string_view part : {std::string_view{"/proc/"}, process, std::string_view{"/stat"}}) {
        end = std::ranges::copy(part, end).out;
    }
    const Descriptor file{open(path.data(), O_RDONLY)};
    if (!file.isOpen()) {
        return 0;
    }
    std::array<char, 256> buffer{};
    const ssize_t size = read(file.get(), buffer.data(), buffer.size());
    std::string_view fields{buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
    fields.remove_prefix(fields.rfind(')') + 1);
    takeWord(fields);
    return parseNumber<pid_t>(takeWord(fields)).value_or(0);
}

// False if none could be.
bool killChildren() {
    const Descriptor processes{open("/proc", O_RDONLY | O_DIRECTORY)};
    bool killedAny = false;
    std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = getdents64(processes.get(), entries.data(), entries.size())) > 0;) {
        decltype(dirent64::d_reclen) length = 0;
        for (std::size_t at = 0; std::cmp_less(at, size); at += length) {
            std::memcpy(&length, &entries.at(at + offsetof(dirent64, d_reclen)), sizeof length);
            const char* name = &entries.at(at + offsetof(dirent64, d_name));
            if (const pid_t id = parseNumber<pid_t>(name).value_or(0); id > 0 && parentOf(name) == getpid()) {
                killedAny = kill(id, SIGKILL) == 0 || killedAny;
            }
        }
    }
    return killedAny;
}

// It is left a zombie, so that nobody else can get its group's number before that is killed.
void awaitEnd(pid_t shell, int control) {
    sigset_t signals{};
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    std::array<pollfd, 2> watched{{{control, POLLIN, 0}, {signalfd(-1, &signals, 0), POLLIN, 0}}};
    while (watched[0].revents == 0) {
        siginfo_t ended{};
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-union-access): the system's struct.
        const pid_t child = ended.si_pid;
        if (child == shell) {
            return;
        }
        if (child != 0) {
            waitpid(child, nullptr, 0);
        }
        poll(watched.data(), watched.size(), child != 0 ? 0 : -1);
        if (signalfd_siginfo taken{}; watched[1].revents != 0) {
            std::ignore = read(watched[1].fd, &taken, sizeof taken);
        }
    }
}

[[noreturn]] void beSupervisor(ShellCommand& command, int control) {
    // Only the end of `control` stops it: not Ctrl-C, nor a signal to Warren's group.
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, nullptr);
    std::ignore = std::signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // So that `pkill warren` leaves it to clean up.
    prctl(PR_SET_NAME, "supervisor");
    const rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);

    const pid_t shell = command.start();
    // Or it would hold other programs' pipes open.
    dup2(control, 0);
    closefrom(1);

    constexpr int kCannotRun = 126;
    int status = W_EXITCODE(kCannotRun, 0);
    if (shell != 0) {
        awaitEnd(shell, 0);
        kill(-shell, SIGKILL);
        waitpid(shell, &status, 0);
    }
    // Each that dies hands its own children on to this process.
    for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) > 0 || (ended == 0 && killChildren());) {
        if (ended == 0) {
            waitpid(-1, nullptr, 0);
        }
    }
    std::ignore = write(0, &status, sizeof status);
    _exit(0);
}

}  // namespace

pid_t supervise(const std::string& command, const std::string& folder, const std::array<int, 3>& streams,
                int control) {
    ShellCommand shell{command, folder, streams};
    const pid_t supervisor = fork();
    if (supervisor < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot start a process"};
    }
    if (supervisor == 0) {
        beSupervisor(shell, control);
    }
    return supervisor;
}

}  // namespace warren::client

// NOLINTEND(cppcoreguidelines-pro-type-vararg)
