#pragma once

#include <cstdint>

namespace warren {

enum class ExitStatus : std::uint8_t {
    /// A lost game too.
    Done = 0,
    /// A failed connection or write. From `solve` and `check` it is an answer instead: a game that cannot be
    /// won, or warnings under `--strict`.
    Failed = 1,
    /// Bad usage or a bad file.
    BadInput = 2,
    /// `solve` or `check` has no answer: the solver gave up, memory ran out, or a write failed.
    GaveUp = 3,
};

}  // namespace warren
