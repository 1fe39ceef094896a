#pragma once

#include <array>
#include <cstddef>

namespace warren::storage::sqlite {

/// How much deleting one transaction may do.
struct Step {
    std::size_t rows = 0;
    long long pages = 0;
};

/// Other changes wait meanwhile, so even the first is short. Deleting needs room in the write-ahead log, so
/// each of the others is for a disk that has no room for the one before.
constexpr std::array<Step, 4> kSteps{{{200, 500}, {20, 50}, {1, 4}, {0, 0}}};

}  // namespace warren::storage::sqlite
