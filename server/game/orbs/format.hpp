#pragma once

#include <optional>

#include "server/game/file/reading.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

/// Nothing if the file has errors.
[[nodiscard]] std::optional<Board> readBoard(const SourceFile& file, Problems& problems);

[[nodiscard]] int boardResemblance(const SourceFile& file);

}  // namespace warren::game::orbs
