#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warren::client {

enum class IfExists : std::uint8_t { Fail, Replace };

/// Throws `std::system_error`, and then leaves no half of a file, which would block the next try.
void writeFile(const std::string& path, std::string_view text, IfExists ifExists);

/// With its parents, unless it is there. Throws `std::system_error`.
void makeFolder(const std::string& path);

}  // namespace warren::client
