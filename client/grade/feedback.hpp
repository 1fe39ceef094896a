// Marks as text for a student, and as CSV for a teacher.

#pragma once

#include <string>
#include <vector>

#include "client/grade/marking.hpp"

namespace warren::client {

struct FeedbackStyle {
    /// The command that grades this folder again, to which options can be added.
    std::string command;
    /// A failure's game files are printed too.
    bool showsFiles = false;
};

[[nodiscard]] std::string feedbackOn(const Marks& marks, const std::vector<Rule>& rules,
                                     const FeedbackStyle& style);

[[nodiscard]] std::string marksHeading(const std::vector<Rule>& rules);
[[nodiscard]] std::string marksRow(const Marks& marks, const std::vector<Rule>& rules);

}  // namespace warren::client
