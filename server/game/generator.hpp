#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/game/generate.hpp"
#include "server/game/random.hpp"

// What the generators of all kinds share. Their output must not vary with the compiler, so an expression
// draws from `Random` once at most, unless the language fixes its order, as it does between braces.

namespace warren::game {

struct Generator {
    std::string_view kind;
    /// Tries a bounded number of drafts; nothing if none was good enough.
    std::optional<GeneratedGame> (*generate)(Random& random, Difficulty difficulty);
};

/// One for each kind. They are listed beside the formats, in load.cpp.
[[nodiscard]] std::span<const Generator* const> generators();

/// From a table for easy, normal and hard.
template <typename Value>
[[nodiscard]] constexpr const Value& forDifficulty(const std::array<Value, 3>& table, Difficulty difficulty) {
    return table.at(static_cast<std::size_t>(difficulty) - static_cast<std::size_t>(Difficulty::Easy));
}

/// "The Amber Vaults", for the noun "Vaults".
[[nodiscard]] std::string inventTitle(Random& random, std::string_view noun);

}  // namespace warren::game
