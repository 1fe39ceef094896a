#include "common/csv.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren {
namespace {

// Such as "May5" or "sept-2".
bool readsAsDate(std::string_view low) {
    constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
    const std::size_t number = low.find_first_of("0123456789-./ ");
    return number >= 3 && number != std::string_view::npos &&
           std::ranges::any_of(
               kMonths, [&](std::string_view month) { return month.starts_with(low.substr(0, number)); });
}

bool staysText(std::string_view text) {
    const std::string low = lowered(text);
    return text.empty() || (u_isalpha(static_cast<UChar32>(takeCharacter(text).value_or(0))) != 0 &&
                            low != "true" && low != "false" && !readsAsDate(low));
}

}  // namespace

std::string csvText(std::string_view text) {
    std::string field = staysText(text) ? "\"" : "\"'";
    for (const char byte : printable(text)) {
        field.append(byte == '"' ? 2 : 1, byte);
    }
    return field + '"';
}

}  // namespace warren
