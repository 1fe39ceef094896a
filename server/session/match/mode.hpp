#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace warren::session {

enum class Mode : std::uint8_t { Solo, Coop, Versus, Race };

inline constexpr std::array kSharedModes{Mode::Coop, Mode::Versus, Mode::Race};

[[nodiscard]] constexpr std::string_view nameOf(Mode mode) {
    return std::array<std::string_view, 4>{"solo", "coop", "versus", "race"}.at(
        static_cast<std::size_t>(mode));
}

[[nodiscard]] constexpr std::string_view purposeOf(Mode mode) {
    return std::array<std::string_view, 4>{
        "Play alone.",
        "One world: collect the items together. Friends may join late.",
        "One board: the highest score wins. With power you can eat the others.",
        "A copy of the world each: the first to finish wins.",
    }
        .at(static_cast<std::size_t>(mode));
}

}  // namespace warren::session
