#include "server/game/file/small_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/file_source.hpp"
#include "server/game/file/source_file.hpp"

namespace warren::game {
namespace {

constexpr std::size_t kLargestSmallFile = std::size_t{64} << 10U;
constexpr std::size_t kLongestPassword = 200;
// A greeting should leave room for its prompt, and a menu for its games.
constexpr std::size_t kMostNoticeLines = 10;
constexpr std::size_t kLongestNoticeLine = 500;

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

// Empty if there is none, or if more than a comment follows its quotes: that may be a second setting.
std::string_view settingValueIn(std::string_view text) {
    if (!text.starts_with('"') && !text.starts_with('\'')) {
        return text.starts_with('#') ? "" : trim(text.substr(0, text.find(" #")));
    }
    const std::size_t end = text.find(text.front(), 1);
    if (end == std::string_view::npos) {
        return "";
    }
    const std::string_view after = trim(text.substr(end + 1));
    return after.empty() || after.starts_with('#') ? text.substr(1, end - 1) : "";
}

}  // namespace

std::string readTextFile(const std::string& path) {
    const SourceFile file = readSmallFile(path);
    std::string text;
    for (const SourceLine& line : file.lines()) {
        text.append(line.text).append("\n");
    }
    return text;
}

std::vector<Setting> readConfigFile(const std::string& path) {
    const SourceFile file = readSmallFile(path);
    std::vector<Setting> settings;
    for (const SourceLine& line : file.lines()) {
        if (line.isComment()) {
            continue;
        }
        const std::size_t equals = std::min(line.text.find('='), line.text.size() - 1);
        const std::string_view value = settingValueIn(trim(line.text.substr(equals + 1)));
        if (value.empty()) {
            throw std::invalid_argument{
                fmt::format(R"({}:{}: found {}, expected NAME = VALUE or NAME = "VALUE")", path, line.number,
                            quote(line.text))};
        }
        settings.push_back({line.number, std::string{trim(line.text.substr(0, equals))}, std::string{value}});
    }
    return settings;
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
