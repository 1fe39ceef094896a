#pragma once

#include <string>

#include "client/files.hpp"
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

/// A `--seed`. Throws `std::invalid_argument`.
[[nodiscard]] std::uint64_t seedOf(const std::string& text);

/// Returns if the visit ended well; otherwise throws its reason.
ExitStatus conclude(const Goodbye& goodbye);

}  // namespace warren::client
