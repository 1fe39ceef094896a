#pragma once

#include <cstdint>

namespace warren {

enum class ExitStatus : std::uint8_t {
    /// A lost game too.
    Done = 0,
    Failed = 1,
    /// Bad usage or a bad file.
    BadInput = 2,
};

}  // namespace warren
