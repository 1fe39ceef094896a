#pragma once

#include <cstdint>

namespace warren {

enum class ExitStatus : std::uint8_t {
    /// A lost game too.
    Done = 0,
    /// A failed connection, a game that cannot be won, or warnings under `--strict`.
    Failed = 1,
    /// Bad usage or a bad file.
    BadInput = 2,
    GaveUp = 3,
};

}  // namespace warren
