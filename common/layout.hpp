#pragma once

#include <vector>

#include "common/frame.hpp"

namespace warren {

/// Text is wrapped for a terminal of this width.
constexpr int kUsualWidth = 80;

/// Later rows are indented, so that nobody can make one look like a message of its own.
[[nodiscard]] std::vector<Line> wrapped(std::string_view text, Style style);

/// The rows that a terminal of this size shows, from the top. Header and footer are kept; what lies
/// between them is cropped around the frame's focus.
[[nodiscard]] std::vector<Line> layOut(const Frame& frame, Size terminal);

}  // namespace warren
