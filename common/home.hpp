#pragma once

#include <string>

namespace warren {

/// Replaces a leading `~` or `~user`, which no shell does in a file, a quoted variable or `--option=~/x`.
/// Call it before any thread starts. Throws `std::invalid_argument` if there is no such home folder.
[[nodiscard]] std::string withHomeExpanded(const std::string& path);

/// `name` under $XDG_STATE_HOME/warren. Throws `std::runtime_error` if there is no home to put it in.
[[nodiscard]] std::string statePath(const std::string& name);

}  // namespace warren
