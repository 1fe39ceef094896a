#pragma once

#include <string>
#include <string_view>

#include "common/frame.hpp"

namespace warren {

/// Appends what turns `known` into `next`, and makes that change to `known`.
/// Both sides start from an empty frame, so the first difference is a whole frame.
void appendDifference(std::string& out, Frame& known, const Frame& next, Footer footer = Footer::Drawn);

/// Throws `ProtocolError` where the difference is malformed. Whatever it holds, the frame stays printable.
void applyDifference(Frame& known, std::string_view difference);

}  // namespace warren
