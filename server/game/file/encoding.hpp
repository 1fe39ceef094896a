#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warren::game {

enum class Tabs : std::uint8_t { AsSpaces, Kept };

/// A text file's bytes as UTF-8 with LF line ends and plain spaces, whichever editor saved it.
[[nodiscard]] std::string normalisedText(std::string_view bytes, Tabs tabs = Tabs::AsSpaces);

}  // namespace warren::game
