#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "server/game/files.hpp"
#include "server/game/random.hpp"

// What the generators of all kinds share. Their output must not vary with the compiler, so an expression
// draws from `Random` once at most, unless the language fixes its order, as it does between braces.

namespace warren::game {

struct GeneratedGame {
    std::string title;
    Files files;
    /// Of all its levels, and proven.
    long long par = 0;
};

/// From a table for easy, normal and hard.
template <typename Value>
[[nodiscard]] constexpr const Value& forDifficulty(const std::array<Value, 3>& table, Difficulty difficulty) {
    return table.at(static_cast<std::size_t>(difficulty) - static_cast<std::size_t>(Difficulty::Easy));
}

/// The ladder goes on, but its puzzles get no harder than this rung's.
constexpr int kHardestRung = 20;

/// A figure that goes evenly from `lowest` on the first rung to `highest` on the hardest.
[[nodiscard]] constexpr int forRung(int lowest, int highest, int rung) {
    return lowest + ((highest - lowest) * (rung - 1) / (kHardestRung - 1));
}

[[nodiscard]] constexpr Difficulty difficultyOfRung(int rung) {
    constexpr int kRungsOfEach = 6;
    return std::array{Difficulty::Easy, Difficulty::Normal, Difficulty::Hard}.at(
        static_cast<std::size_t>(std::min((rung - 1) / kRungsOfEach, 2)));
}

/// "The Amber Vaults", for the noun "Vaults".
[[nodiscard]] std::string inventTitle(Random& random, std::string_view noun);

}  // namespace warren::game
