#include "client/standard_input.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <span>

namespace warren::client {

Input readStandardInput(KeyDecoder& decoder) {
    std::array<char, 4096> buffer{};
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    Input input;
    if (size <= 0) {
        input.ended = size == 0 || (errno != EINTR && errno != EAGAIN);
        return input;
    }
    for (const char byte : std::span{buffer}.first(static_cast<std::size_t>(size))) {
        input.add(decoder.feed(byte));
    }
    return input;
}

}  // namespace warren::client
