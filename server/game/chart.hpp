#pragma once

#include <string>

#include "common/grid.hpp"

namespace warren::game {

/// A grid as text, with its coordinates along the top and the left.
[[nodiscard]] std::string withRulers(const Grid& grid);

}  // namespace warren::game
