#include "server/game/file/small_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/unicode.hpp"
#include "server/game/file/file_source.hpp"

namespace warren::game {
namespace {

constexpr std::size_t kLargestSmallFile = std::size_t{64} << 10U;
constexpr std::size_t kLongestPassword = 200;
// A greeting should leave room for its prompt, and a menu for its games.
constexpr std::size_t kMostNoticeLines = 10;
constexpr std::size_t kLongestNoticeLine = 500;

}  // namespace

SourceFile readSmallFile(const std::string& path) {
    try {
        const std::string bytes = readFile(path, kLargestSmallFile);
        if (bytes.size() > kLargestSmallFile) {
            throw FileError{"it is larger than 64 KB"};
        }
        return {path, bytes};
    } catch (const FileError& error) {
        throw std::invalid_argument{fmt::format("cannot read {}: {}", path, error.what())};
    }
}

std::string readPasswordFile(const std::string& path) {
    const SourceFile file = readSmallFile(path);
    std::string password{file.lines().empty() ? "" : file.lines().front().text};
    if (password.empty() || password.size() > kLongestPassword || printable(password) != password) {
        throw std::invalid_argument{
            fmt::format("{} must start with a password: a line of printable characters, of up to {} bytes",
                        path, kLongestPassword)};
    }
    return password;
}

std::vector<std::string> readNoticeFile(const std::string& path) {
    const SourceFile file = readSmallFile(path);
    std::vector<std::string> lines;
    int previous = 0;
    for (const SourceLine& line : file.lines()) {
        if (!lines.empty() && line.number > previous + 1) {
            lines.emplace_back();
        }
        previous = line.number;
        std::string text{line.text};
        std::ranges::replace(text, '\t', ' ');
        lines.push_back(printable(text));
        if (lines.size() > kMostNoticeLines || text.size() > kLongestNoticeLine) {
            throw std::invalid_argument{
                fmt::format("{}:{}: a message of the day has at most {} lines, of up to {} bytes each", path,
                            line.number, kMostNoticeLines, kLongestNoticeLine)};
        }
    }
    return lines;
}

}  // namespace warren::game
