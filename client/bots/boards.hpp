#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/game/catalogue.hpp"

namespace warren::client {

/// A game of a tournament, with what the solver knows of it.
struct Board {
    game::NamedGame game;
    /// The best win that was found, through all levels. Empty if none was.
    game::Route route;
    std::optional<long long> par;
    /// A game that has had this many is stopped.
    long long mostTicks = 0;
};

/// The search is counted in steps, so the result is the same on every machine.
[[nodiscard]] Board solved(game::NamedGame game);

/// A name such as "orbs:hard", or "orbs:hard:7" for one seed.
struct GeneratedName {
    std::string kind;
    game::Difficulty difficulty = game::Difficulty::Normal;
    std::optional<std::uint64_t> seed;

    /// Nothing unless it starts with a kind and a colon. Throws `std::invalid_argument` if the rest is wrong.
    [[nodiscard]] static std::optional<GeneratedName> parse(std::string_view name);
    /// Its name has the seed, so that it can be played again.
    [[nodiscard]] game::NamedGame generate(std::uint64_t unlessGiven) const;
};

}  // namespace warren::client
