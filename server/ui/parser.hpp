#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/app/app.hpp"

namespace warren::ui {

/// A typed line is no command here. `what()` is a sentence for its typist.
class ParseError : public std::runtime_error {
public:
    enum class Kind : std::uint8_t { BadArguments, UnknownCommand, WrongPlace };

    explicit ParseError(const std::string& sentence, Kind kind = Kind::BadArguments)
        : std::runtime_error{sentence}, kind_{kind} {}

    [[nodiscard]] Kind kind() const { return kind_; }

private:
    Kind kind_;
};

/// Takes a line without any `/`. Returns nothing for `help`, which `helpFor` answers. Throws `ParseError`.
[[nodiscard]] std::optional<app::Command> parseCommand(std::string_view line, const app::Visitor& visitor);
/// What to tell the typist of a line that parses, if some of it is not obeyed. Otherwise empty.
[[nodiscard]] std::string noticeAbout(std::string_view line);
[[nodiscard]] bool isCommand(std::string_view word);

struct CommandHelp {
    std::string_view word;
    /// In brackets if they may be left out.
    std::string_view arguments;
    std::string_view purpose;
};

/// The commands that are of use where the visitor is.
[[nodiscard]] std::vector<CommandHelp> commandsFor(const app::Visitor& visitor);
/// Those as text, after the help of any game that they are playing.
[[nodiscard]] std::string helpFor(const app::Visitor& visitor);

}  // namespace warren::ui
