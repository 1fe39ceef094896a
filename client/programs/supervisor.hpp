#pragma once

#include <sys/types.h>

#include <array>
#include <string>

namespace warren::client {

/// Starts a process that runs a shell command, and outlives all that the command starts, daemons too.
///
/// When the command ends, the supervisor kills whatever it has left, and writes its wait status to the socket
/// `control`, as an int. It kills the command too once that socket's other end is closed, so nothing stays
/// behind even if this process is killed. `streams` become the command's stdin, stdout and stderr.
/// Throws `std::system_error`.
[[nodiscard]] pid_t supervise(const std::string& command, const std::string& folder,
                              const std::array<int, 3>& streams, int control);

}  // namespace warren::client
