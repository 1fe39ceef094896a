// What is said about games, before anyone plays them.

#pragma once

#include <string>
#include <vector>

#include "common/frame.hpp"
#include "server/game/catalogue.hpp"
#include "server/match/mode.hpp"

namespace warren::ui {

enum class Naming : std::uint8_t { Whole, LastPart };

/// A row for each game, in columns.
[[nodiscard]] std::vector<std::string> tableOf(const game::Catalogue& catalogue,
                                               Naming naming = Naming::Whole);

[[nodiscard]] std::string_view purposeOf(match::Mode mode);

/// A key and what it does, as part of a line of them.
void addKeyHint(Line& line, std::string key, std::string_view label);
/// "w forward  a turn left ...".
[[nodiscard]] Line keyLine(const game::Controls& controls);
/// A game's rules, symbols and keys.
[[nodiscard]] std::vector<Line> helpFor(const game::Game& game);

}  // namespace warren::ui
