#pragma once

#include <string>
#include <string_view>

#include "common/frame.hpp"

namespace warren {

/// Protocol 1 has no roles. The page's has one after each span's style.
enum class Roles : std::uint8_t { LeftOut, Sent };

/// What a client has been sent. Its lines are kept encoded, which takes a fifth of the memory.
struct SentFrame {
    std::vector<std::string> header;
    Grid grid;
    std::vector<std::string> body;
    std::vector<std::string> footer;
};

/// Appends what turns `known` into `next`, and makes that change to `known`.
/// Both sides start from an empty frame, so the first difference is a whole frame.
void appendDifference(std::string& out, SentFrame& known, const Frame& next, Footer footer = Footer::Drawn,
                      Roles roles = Roles::LeftOut);

/// Throws `ProtocolError` where the difference is malformed. Whatever it holds, the frame stays printable.
void applyDifference(Frame& known, std::string_view difference);

}  // namespace warren
