#pragma once

#include <string>
#include <vector>

#include "server/session/hub.hpp"

namespace warren::session {

/// Saves a ranked win, and returns a sentence about its place.
[[nodiscard]] std::string enterScore(Archive& archive, const game::NamedGame& game, const Score& score);

struct ScoreRow {
    std::string text;
    /// Empty where it cannot be watched.
    std::string run;
};

/// The best of each name, for this version of the game. Throws `Refusal`.
[[nodiscard]] std::vector<ScoreRow> scoreTable(Archive& archive, const game::NamedGame& game);

/// "Scores for moat: par 42 keys", with as much as is known yet.
[[nodiscard]] std::string scoreHeading(Hub& hub, const game::NamedGame& game);

/// Takes a game's name, "daily" for today's puzzle, or "daily-2026-12-25". Throws `Refusal`.
[[nodiscard]] game::NamedGame gameCalled(Hub& hub, std::string_view name);

/// Empty for any other game.
[[nodiscard]] std::string dayOfPuzzle(const game::NamedGame& game);

/// Throws `Refusal` where nothing is saved.
[[nodiscard]] Archive& archiveOf(Hub& hub);

}  // namespace warren::session
