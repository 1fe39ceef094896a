#pragma once

#include <string_view>

namespace warren {

/// Whether `typed` is `meant` but for letter case, punctuation and a slip of the hand: a letter that is
/// missing, extra, wrong, or swapped with the next. A name of eight letters or more may have two.
[[nodiscard]] bool isNearMiss(std::string_view typed, std::string_view meant);

}  // namespace warren
