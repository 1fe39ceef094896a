#pragma once

#include <vector>

#include "common/frame.hpp"
#include "server/game/game.hpp"

namespace warren::session {

/// A key and what it does, as part of a line of them.
void addKeyHint(Line& line, std::string key, std::string_view label);

/// "w forward  a turn left ...".
[[nodiscard]] Line keyLine(const game::Controls& controls);

/// A game's rules, symbols and keys.
[[nodiscard]] std::vector<Line> helpFor(const game::Game& game);

}  // namespace warren::session
