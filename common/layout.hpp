#pragma once

#include <vector>

#include "common/frame.hpp"

namespace warren {

/// The rows that a terminal of this size shows, from the top. Header and footer are kept; what lies
/// between them is cropped around the frame's focus.
[[nodiscard]] std::vector<Line> layOut(const Frame& frame, Size terminal);

}  // namespace warren
