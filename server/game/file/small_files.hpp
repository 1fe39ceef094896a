#pragma once

#include <string>
#include <vector>

// Files that people write by hand, other than games. They are read as forgivingly as games are. Each
// function throws `std::invalid_argument`, which names the file.

namespace warren::game {

/// One `NAME = VALUE` line. The value is without its quotes, or a comment after it.
struct Setting {
    int line = 0;
    std::string name;
    std::string value;
};

[[nodiscard]] std::vector<Setting> readConfigFile(const std::string& path);

/// Its lines that are not blank, each with LF after it.
[[nodiscard]] std::string readTextFile(const std::string& path);

/// The first line that is not blank, without the spaces around it.
[[nodiscard]] std::string readPasswordFile(const std::string& path);

/// Printable lines, with one blank line for each gap between them.
[[nodiscard]] std::vector<std::string> readNoticeFile(const std::string& path);

}  // namespace warren::game
