#include "common/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

namespace warren {

void fillClosedStandardStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // NOLINTBEGIN(cppcoreguidelines-pro-type-vararg): POSIX's forms.
        if (fcntl(stream, F_GETFD) < 0) {
            std::ignore = open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
        }
        // NOLINTEND(cppcoreguidelines-pro-type-vararg)
    }
}

void writeStandardOutput(std::string_view text) {
    if (!text.empty() &&
        (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)) {
        throw std::system_error{errno, std::generic_category(), "cannot write to standard output"};
    }
}

}  // namespace warren
