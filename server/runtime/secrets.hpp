#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warren {

/// From the system's secure source. No two of its 20 characters look alike, in either letter case.
[[nodiscard]] std::string randomCode(std::size_t length);

/// Whether it could be one of that length.
[[nodiscard]] bool isCode(std::string_view text, std::size_t length);

/// A code of those characters that is always the same for `secret`, and cannot be guessed without it.
[[nodiscard]] std::string codeFrom(std::string_view secret, std::size_t length);

/// The code that ends what someone has typed or pasted, in upper case. A link, a whole command, or a code
/// with a sentence's full stop will do.
[[nodiscard]] std::string codeIn(std::string_view typed);

/// From the secure source: 62 bits, and never 0.
[[nodiscard]] std::uint64_t randomId();

/// The first 64 bits of its hash.
[[nodiscard]] std::uint64_t seedFrom(std::string_view text);

/// BLAKE2b, in hexadecimal.
[[nodiscard]] std::string hashOf(std::string_view bytes);

}  // namespace warren
