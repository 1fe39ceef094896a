#pragma once

#include <string>

#include "common/grid.hpp"

namespace warren::game {

/// A grid as text, with its coordinates along the top and the left. A margin of cells is left unnumbered.
[[nodiscard]] std::string withRulers(const Grid& grid, int margin = 0);

}  // namespace warren::game
