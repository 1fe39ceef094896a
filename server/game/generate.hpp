#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/generator.hpp"

namespace warren::game {

/// The built-in kinds that have a generator.
[[nodiscard]] std::vector<std::string> generatedKinds();

/// A game that can be won, in the same bytes on every platform. Throws `std::invalid_argument` for an
/// unknown kind, or a difficulty other than easy, normal and hard.
[[nodiscard]] GeneratedGame generateGame(std::string_view kind, std::uint64_t seed, Difficulty difficulty);

/// A puzzle for that rung of the ladder, from 1. The seed chooses its kind too.
[[nodiscard]] GeneratedGame generateRung(int rung, std::uint64_t seed);

/// True for a file of `generateGame` that nobody has edited since.
[[nodiscard]] bool isAsGenerated(std::string_view text);

}  // namespace warren::game
