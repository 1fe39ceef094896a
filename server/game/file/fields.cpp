#include "server/game/file/fields.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::game {
namespace {

std::string found(std::string_view field) {
    return field.empty() ? "the end of the line" : quote(field);
}

}  // namespace

LineError::LineError(std::string_view found, std::string_view expected)
    : std::runtime_error{fmt::format("found {}, expected {}", found, expected)} {}

int Fields::number(std::string_view what, int least, int most) {
    return numberOf(what, "", least, most);
}

Size Fields::size(std::string_view what, int least, int most) {
    return {numberOf(what, "'s height", least, most), numberOf(what, "'s width", least, most)};
}

Point Fields::place(std::string_view what, Rect bounds, Size extent) {
    if (extent.height > bounds.size.height || extent.width > bounds.size.width) {
        throw LineError{fmt::format("{} by {} free cells", bounds.size.height, bounds.size.width),
                        fmt::format("room for {}, which is {} by {}", what, extent.height, extent.width)};
    }
    return {numberOf(what, "'s y", bounds.corner.y, bounds.bottom() - extent.height),
            numberOf(what, "'s x", bounds.corner.x, bounds.right() - extent.width)};
}

char Fields::character(std::string_view what) {
    const std::string_view field = takeWord(rest_);
    if (field.size() != 1 || !isPrintableAscii(static_cast<unsigned char>(field.front()))) {
        throw LineError{found(field), fmt::format("{}: one printable ASCII character", what)};
    }
    return field.front();
}

Direction Fields::direction(std::string_view what) {
    const std::string_view field = takeWord(rest_);
    if (const auto direction = directionNamed(field)) {
        return *direction;
    }
    throw LineError{found(field), fmt::format("{}: left, right, up or down", what)};
}

char Fields::tag(std::string_view known) {
    const std::string_view field = takeWord(rest_);
    const char letter = tagOf(field);
    if (known.find(letter) == std::string_view::npos) {
        std::vector<std::string> letters;
        for (const char allowed : known) {
            letters.emplace_back(1, allowed);
        }
        throw LineError{"the unknown tag " + quote(field), "one of " + join(letters, ", ")};
    }
    return letter;
}

void Fields::expectEnd() {
    if (!rest_.empty()) {
        throw LineError{"the surplus field " + quote(takeWord(rest_)), "the end of the line"};
    }
}

int Fields::numberOf(std::string_view what, std::string_view part, int least, int most) {
    const std::string_view field = takeWord(rest_);
    const auto value = parseNumber<int>(field);
    if (!value || *value < least || *value > most) {
        throw LineError{found(field),
                        least == most ? fmt::format("{}{}, which can only be {}", what, part, least)
                                      : fmt::format("{}{}: a number from {} to {}", what, part, least, most)};
    }
    return *value;
}

char tagOf(std::string_view line) {
    const std::string_view field = takeWord(line);
    if (field.size() != 1) {
        return 0;
    }
    const char letter = field.front();
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

std::optional<Direction> directionNamed(std::string_view word) {
    for (const Direction direction : kDirections) {
        if (word.size() == nameOf(direction).size() && lowered(word) == nameOf(direction)) {
            return direction;
        }
    }
    return std::nullopt;
}

}  // namespace warren::game
