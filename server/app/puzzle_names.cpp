#include "server/app/puzzle_names.hpp"

#include "common/text.hpp"
#include "server/players/progress.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

constexpr std::size_t kLadderCodeLength = 6;
constexpr std::string_view kPracticePrefix = "practice: ";
constexpr std::string_view kBeforeLevel = ", level ";

}  // namespace

bool isDailyName(std::string_view name) {
    const std::string low = lowered(name);
    return low == "daily" || low.starts_with(kDailyPrefix);
}

std::string dayOfPuzzle(const game::NamedGame& game) {
    const bool isPuzzle = game.name.starts_with(kDailyPrefix) &&
                          game.name.size() == std::string_view{"daily-2026-12-25"}.size();
    return isPuzzle ? game.name.substr(kDailyPrefix.size()) : "";
}

LadderPuzzle LadderPuzzle::fresh(int rung) {
    return {rung, randomCode(kLadderCodeLength)};
}

std::optional<LadderPuzzle> LadderPuzzle::named(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '-');
    if (parts.size() != 3 || lowered(parts[0]) != "ladder") {
        return std::nullopt;
    }
    const LadderPuzzle puzzle{parseNumber<int>(parts[1]).value_or(0), uppered(parts[2])};
    return isCode(puzzle.code, kLadderCodeLength) && puzzle.rung >= 1 && puzzle.rung <= players::Ladder::kTop
               ? std::optional{puzzle}
               : std::nullopt;
}

std::string LadderPuzzle::name() const {
    return "ladder-" + std::to_string(rung) + '-' + code;
}

std::optional<SingleLevel> SingleLevel::named(std::string_view name) {
    const std::size_t end =
        name.starts_with(kPracticePrefix) ? name.rfind(kBeforeLevel) : std::string_view::npos;
    const std::size_t number =
        end == std::string_view::npos
            ? 0
            : parseNumber<std::size_t>(name.substr(end + kBeforeLevel.size())).value_or(0);
    if (number == 0) {
        return std::nullopt;
    }
    return SingleLevel{std::string{name.substr(0, end).substr(kPracticePrefix.size())}, number - 1};
}

std::string SingleLevel::name() const {
    return std::string{kPracticePrefix}.append(game).append(kBeforeLevel).append(std::to_string(level + 1));
}

// A player's name may hold a slash, and a game's may not.
PublishedName PublishedName::of(std::string_view whole) {
    const std::size_t slash = whole.rfind('/');
    return {std::string{whole.substr(kPrefix.size(), slash - kPrefix.size())},
            std::string{whole.substr(slash + 1)}};
}

bool hasScores(const game::NamedGame& game) {
    return !LadderPuzzle::named(game.name) && !SingleLevel::named(game.name);
}

bool isPuzzleName(std::string_view name) {
    return isDailyName(name) || lowered(name) == "ladder" || LadderPuzzle::named(name);
}

}  // namespace warren::app
