#pragma once

#include <string>

#include "common/exit_status.hpp"
#include "common/messages.hpp"
#include "server/game/catalogue.hpp"

namespace warren::client {

[[nodiscard]] game::Catalogue bundledGames();

[[nodiscard]] bool isGameFile(const std::string& fileOrName);
/// Throws `std::invalid_argument`.
[[nodiscard]] game::NamedGame findBundled(const game::Catalogue& games, const std::string& name);
/// A GAME argument: a file if there is one, or else a bundled game's name.
[[nodiscard]] game::NamedGame findGame(const std::string& fileOrName);

enum class IfExists : std::uint8_t { Fail, Replace };

/// Throws `std::system_error`, and then leaves no half of a file, which would block the next try.
void writeFile(const std::string& path, std::string_view text, IfExists ifExists);

/// Returns if the visit ended well; otherwise throws its reason.
ExitStatus conclude(const Goodbye& goodbye);

}  // namespace warren::client
