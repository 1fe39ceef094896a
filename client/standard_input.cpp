#include "client/standard_input.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <span>
#include <system_error>

namespace warren::client {

Input readStandardInput(KeyDecoder& decoder) {
    std::array<char, 4096> buffer{};
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    // A terminal that has closed gives EIO, which is an end like any other.
    if (size < 0 && errno != EINTR && errno != EAGAIN && errno != EIO) {
        throw std::system_error{errno, std::generic_category(), "cannot read the standard input"};
    }
    Input input;
    if (size <= 0) {
        input.ended = size == 0 || errno == EIO;
        return input;
    }
    for (const char byte : std::span{buffer}.first(static_cast<std::size_t>(size))) {
        input.add(decoder.feed(byte));
    }
    return input;
}

}  // namespace warren::client
