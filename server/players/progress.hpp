#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace warren::players {

enum class Mark : std::uint8_t { NotTried, Tried, Won, AtPar };

/// How far someone has come in a game that they have tried.
struct GameProgress {
    struct Win {
        bool hadHelp = false;
        long long moves = 0;

        /// The better is less: any win without help beats one with it.
        friend auto operator<=>(const Win&, const Win&) = default;
    };

    /// From 0.
    std::size_t furthestLevel = 0;
    std::optional<Win> best = std::nullopt;
    /// Nothing until it has been proven.
    std::optional<long long> par = std::nullopt;

    [[nodiscard]] Mark mark() const;
    /// Keeps the better of each.
    void merge(const GameProgress& other);

    friend bool operator==(const GameProgress&, const GameProgress&) = default;
};

// NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.

/// Someone's place on the ladder.
struct Ladder {
    /// So that a puzzle's name stays short.
    static constexpr int kTop = 9999;

    int rung = 1;
    int highest = 1;
    /// The name of the puzzle whose first ending moves them; empty once it has.
    std::string puzzle{};
    long long par = 0;
};

using Day = std::chrono::sys_days;

/// All that someone has done alone. A change to it is one of these too, with only what is new.
struct Progress {
    /// By the game's version, so a game keeps its marks if it is renamed, and loses them if it is edited.
    std::map<std::string, GameProgress> games{};
    /// Those whose daily puzzle they won on the day.
    std::set<Day> days{};
    std::optional<Ladder> ladder = std::nullopt;
    /// The code of the last solo run that they finished, of at least one move.
    std::string lastRun{};
    /// The version of the listed game that they last played.
    std::string lastGame{};

    void merge(const Progress& later);

    /// Null for a game that they have not tried.
    [[nodiscard]] const GameProgress* find(const std::string& version) const;
    /// The first rung, if they have not played the ladder.
    [[nodiscard]] Ladder placeOnLadder() const { return ladder.value_or(Ladder{}); }
    /// Days in a row. It is alive until a whole day has been missed.
    [[nodiscard]] int streakOn(Day today) const;
    [[nodiscard]] int longestStreak() const;
};

// NOLINTEND(readability-redundant-member-init)

}  // namespace warren::players
