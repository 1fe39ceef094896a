#include "common/home.hpp"

#include <fmt/core.h>
#include <pwd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "common/text.hpp"

namespace warren {

// NOLINTBEGIN(concurrency-mt-unsafe): no thread has started yet.
std::string withHomeExpanded(const std::string& path) {
    if (!path.starts_with('~')) {
        return path;
    }
    const std::size_t slash = std::min(path.find('/'), path.size());
    const std::string user = path.substr(1, slash - 1);
    const std::string rest = path.substr(slash);
    if (user.empty()) {
        const char* home = std::getenv("HOME");
        if (home == nullptr || *home == '\0') {
            throw std::invalid_argument{fmt::format("{} starts with ~, but HOME is not set", quote(path))};
        }
        return home + rest;
    }
    if (const passwd* account = getpwnam(user.c_str())) {
        return account->pw_dir + rest;
    }
    // Such as "~notes.txt", which is just a file's name.
    if (rest.empty()) {
        return path;
    }
    throw std::invalid_argument{
        fmt::format("{} starts with ~, but there is no user {}", quote(path), quote(user))};
}

std::string statePath(const std::string& name) {
    if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && *state == '/') {
        return std::filesystem::path{state} / "warren" / name;
    }
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/') {
        return std::filesystem::path{home} / ".local/state/warren" / name;
    }
    throw std::runtime_error{"neither XDG_STATE_HOME nor HOME is set, so there is nowhere to save"};
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace warren
