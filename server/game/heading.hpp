#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace warren::game {

enum class Difficulty : std::uint8_t { Tutorial, Easy, Normal, Hard, Unrated };

[[nodiscard]] constexpr std::string_view nameOf(Difficulty difficulty) {
    return std::array<std::string_view, 5>{"tutorial", "easy", "normal", "hard", "-"}.at(
        static_cast<std::size_t>(difficulty));
}

[[nodiscard]] constexpr std::optional<Difficulty> difficultyNamed(std::string_view name) {
    for (const Difficulty known :
         {Difficulty::Tutorial, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard}) {
        if (nameOf(known) == name) {
            return known;
        }
    }
    return std::nullopt;
}

/// In columns.
constexpr int kLongestTitle = 78;

/// What a file's comments say about it.
struct Heading {
    /// May be empty.
    std::string title;
    Difficulty difficulty = Difficulty::Unrated;
};

}  // namespace warren::game
