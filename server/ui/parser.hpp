#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "server/app/app.hpp"

namespace warren::ui {

/// A typed line is no command here. `what()` is a sentence for its typist.
class ParseError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Takes a line without any `/`. Returns nothing for `help`, which `helpFor` answers. Throws `ParseError`.
[[nodiscard]] std::optional<app::Command> parseCommand(std::string_view line, const app::Visitor& visitor);
/// What to tell the typist of a line that parses, if some of it is not obeyed. Otherwise empty.
[[nodiscard]] std::string noticeAbout(std::string_view line);
[[nodiscard]] bool isCommand(std::string_view word);

/// The commands that are of use where the visitor is.
[[nodiscard]] std::string helpFor(const app::Visitor& visitor);

}  // namespace warren::ui
