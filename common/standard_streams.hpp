#pragma once

#include <string_view>

namespace warren {

/// A file or socket opened later would otherwise get a closed stream's number, and be read as keys or
/// written to. Writing to a closed stdout still fails.
void fillClosedStandardStreams();

/// Writes and flushes, since a failure at exit goes unseen. Throws `std::system_error`.
void writeStandardOutput(std::string_view text);

}  // namespace warren
