#pragma once

#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "common/geometry.hpp"
#include "server/game/direction.hpp"
#include "server/game/file/source_file.hpp"

namespace warren::game {

/// What is wrong with one line. `Parser` adds the file and the line's number.
class LineError : public std::runtime_error {
public:
    LineError(std::string_view found, std::string_view expected);
};

/// Reads one line's fields from left to right, and throws `LineError` at the first that is wrong.
/// Each `what` names the field for that error.
class Fields {
public:
    explicit Fields(const SourceLine& line) : rest_{line.text}, line_{line.number} {}

    [[nodiscard]] int line() const { return line_; }

    int number(std::string_view what, int least, int most);
    /// A height and a width.
    Size size(std::string_view what, int least, int most);
    /// A y and an x, such that something of size `extent` with its corner there lies in `bounds`.
    Point place(std::string_view what, Rect bounds, Size extent = {1, 1});
    char character(std::string_view what);
    Direction direction(std::string_view what);
    /// One of the capital letters in `known`, written in either case.
    char tag(std::string_view known);
    /// All that is left of the line, as one field.
    std::string_view takeRest() { return std::exchange(rest_, {}); }
    void expectEnd();

private:
    int numberOf(std::string_view what, std::string_view part, int least, int most);

    std::string_view rest_;
    int line_;
};

/// The line's first field as a capital, if it is one character; otherwise 0.
[[nodiscard]] char tagOf(std::string_view line);

[[nodiscard]] std::optional<Direction> directionNamed(std::string_view word);

}  // namespace warren::game
