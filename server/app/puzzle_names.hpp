#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/game/catalogue.hpp"

namespace warren::app {

// The names of the games that are in no catalogue. A saved run has only its game's name to say what it was.

constexpr std::string_view kDailyPrefix = "daily-";
/// "daily" for today's puzzle, or "daily-" and a day. Takes any letter case.
[[nodiscard]] bool isDailyName(std::string_view name);
/// The day of a daily puzzle; empty for any other game.
[[nodiscard]] std::string dayOfPuzzle(const game::NamedGame& game);

/// "ladder-7-K3MX9A". The same name gives the same puzzle everywhere.
struct LadderPuzzle {
    int rung = 1;
    /// In capitals.
    std::string code;

    [[nodiscard]] static LadderPuzzle fresh(int rung);
    /// Takes any letter case.
    [[nodiscard]] static std::optional<LadderPuzzle> named(std::string_view name);
    [[nodiscard]] std::string name() const;
};

/// One level of a game, played by itself.
struct SingleLevel {
    std::string game;
    /// From 0.
    std::size_t level = 0;

    [[nodiscard]] static std::optional<SingleLevel> named(std::string_view name);
    [[nodiscard]] std::string name() const;
};

/// "by/PLAYER/NAME".
struct PublishedName {
    static constexpr std::string_view kPrefix = "by/";

    std::string author;
    std::string game;

    [[nodiscard]] static PublishedName of(std::string_view whole);
    [[nodiscard]] std::string whole() const { return std::string{kPrefix} + author + '/' + game; }
};

/// Ladder puzzles and practice have no scores, since a best score is kept for good.
[[nodiscard]] bool hasScores(const game::NamedGame& game);

/// Whether `play` takes it for a daily or a ladder puzzle, where no game has that name.
[[nodiscard]] bool isPuzzleName(std::string_view name);

}  // namespace warren::app
