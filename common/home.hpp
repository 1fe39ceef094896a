#pragma once

#include <string>

namespace warren {

/// Replaces a leading `~` or `~user`, which no shell does in a file, a quoted variable or `--option=~/x`.
/// Call it before any thread starts. Throws `std::invalid_argument` if there is no such home folder.
[[nodiscard]] std::string withHomeExpanded(const std::string& path);

}  // namespace warren
