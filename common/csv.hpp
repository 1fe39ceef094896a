#pragma once

#include <string>
#include <string_view>

namespace warren {

/// Users' text as a quoted CSV field. Where a spreadsheet would take it for a formula, a number, a date or a
/// truth value, an apostrophe comes first.
[[nodiscard]] std::string csvText(std::string_view text);

}  // namespace warren
