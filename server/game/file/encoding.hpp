#pragma once

#include <string>
#include <string_view>

namespace warren::game {

/// A text file's bytes as UTF-8 with LF line ends and plain spaces, whichever editor saved it.
[[nodiscard]] std::string normalisedText(std::string_view bytes);

}  // namespace warren::game
