#pragma once

#include <array>
#include <string>
#include <string_view>

// People's names, as a reader tells them apart.

namespace warren {

/// What a name looks like in small letters, and in capitals. Two names that look alike share one of these.
/// They may change with the version of ICU.
using Skeletons = std::array<std::string, 2>;

[[nodiscard]] Skeletons skeletonsOf(std::string_view name);

[[nodiscard]] bool haveAnyInCommon(const Skeletons& one, const Skeletons& other);

/// Whether they differ only in letter case, composition, invisible marks or look-alike letters. In two ASCII
/// names, those are only I, l, 1 and |, and O and 0, since Unicode also takes "amie" for "arnie".
[[nodiscard]] bool isSameName(std::string_view one, std::string_view other);

/// The same, for two names that are known to have a skeleton in common.
[[nodiscard]] bool isSameNameGivenSkeleton(std::string_view one, std::string_view other);

/// Every character shows, or shapes the one before it.
[[nodiscard]] bool isOneVisibleWord(std::string_view name);

/// The name without the digits, their look-alikes and the punctuation at its end.
[[nodiscard]] std::string_view withoutNumber(std::string_view name);

}  // namespace warren
