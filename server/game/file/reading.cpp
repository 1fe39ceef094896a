#include "server/game/file/reading.hpp"

#include <fmt/core.h>

namespace warren::game {

SourceFile Reading::open(const std::string& path) {
    const std::string bytes = files_->read(path);
    const auto check = [&](std::size_t size, std::size_t limit, std::string_view what) {
        if (size > limit) {
            problems_.add({Severity::Error, path, 1,
                           fmt::format("found a {0} of more than {1} MB, expected at most {1} MB a {0}", what,
                                       limit / kMegabyte),
                           false});
            throw ReadingStopped{};
        }
    };
    bytesRead_ += bytes.size();
    check(bytes.size(), kLargestFile, "file");
    check(bytesRead_, kLargestGame, "game");
    return {path, bytes};
}

}  // namespace warren::game
