#pragma once

#include <memory>

#include "server/game/file/problems.hpp"
#include "server/game/file/source_file.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

// Of a segment.
constexpr int kShortestSide = 3;
constexpr int kLongestSide = 10'000;

/// Null if the file has errors.
[[nodiscard]] std::shared_ptr<const Level> readLevel(const SourceFile& file, Problems& problems);

}  // namespace warren::game::portals
