#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/heading.hpp"

namespace warren::game {

/// The file of a generated game that is loaded; it names any others.
constexpr std::string_view kEntryFile = "game.txt";

struct GeneratedGame {
    std::string title;
    /// Text by path, as `MemoryFiles` takes it.
    std::map<std::string, std::string> files;
    /// Of all its levels, and proven.
    long long par = 0;
};

[[nodiscard]] std::vector<std::string> generatedKinds();

/// A game that can be won, in the same bytes on every platform. Throws `std::invalid_argument` for an
/// unknown kind, or a difficulty other than easy, normal and hard.
[[nodiscard]] GeneratedGame generateGame(std::string_view kind, std::uint64_t seed, Difficulty difficulty);

/// True for a file of `generateGame` that nobody has edited since.
[[nodiscard]] bool isAsGenerated(std::string_view text);

}  // namespace warren::game
