#pragma once

#include "server/game/edit/area.hpp"

namespace warren::game::orbs {

/// Reads a board that is drawn as a frame shows it. `path` is for messages. Throws `LoadError`.
[[nodiscard]] Area readPicture(const std::string& path, std::string_view bytes);

}  // namespace warren::game::orbs
