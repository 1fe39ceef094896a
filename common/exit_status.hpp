#pragma once

#include <cstdint>

namespace warren {

enum class ExitStatus : std::uint8_t {
    /// A lost game too.
    Done = 0,
    /// A failed connection or write. From `solve`, `check` and `grade` it is an answer instead: a game that
    /// cannot be won, warnings under `--strict`, or a program that is wrong.
    Failed = 1,
    /// Bad usage or a bad file.
    BadInput = 2,
    /// One of those three has no answer: the solver gave up, memory ran out, or a write failed.
    GaveUp = 3,
};

}  // namespace warren
