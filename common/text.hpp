#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

/// Drops spaces and tabs from both ends.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Removes the first word from `text` and returns it; empty when there is none.
std::string_view takeWord(std::string_view& text);

[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// These change ASCII letters only, so the result is the same in every locale.
[[nodiscard]] std::string lowered(std::string_view text);
[[nodiscard]] std::string uppered(std::string_view text);

/// Users' text, made safe and short enough to stand inside a message: 'like this'.
[[nodiscard]] std::string quote(std::string_view text);

/// "1 item", "2 items".
[[nodiscard]] std::string counted(long long count, std::string_view noun);

/// "1st", "2nd", "11th".
[[nodiscard]] std::string ordinal(long long place);

/// The whole of `text` as a decimal number, if it is one that fits.
template <typename Number>
[[nodiscard]] std::optional<Number> parseNumber(std::string_view text) {
    Number value{};
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    return error == std::errc{} && stop == end ? std::optional{value} : std::nullopt;
}

}  // namespace warren
