#include "client/bots/boards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/text.hpp"
#include "server/game/generate.hpp"
#include "server/game/load.hpp"

namespace warren::client {

Board solved(game::NamedGame game) {
    constexpr long long kStepsForPar = 500'000'000;
    constexpr long long kTicksForEachKey = 10;
    constexpr long long kFewestTicks = 2'000;
    // Eight players' moves then still fit in a run file.
    constexpr long long kMostTicks = 100'000;

    game::SearchBudget budget = game::SearchBudget::ofSteps(kStepsForPar);
    const std::vector<game::Solution> levels = solveGame(*game.game, budget);
    Board board{std::move(game), {}, std::nullopt, 0};
    long long keys = 0;
    if (const game::Solution total = totalOf(levels); total.wins()) {
        board.par = total.cost;
        for (const game::Solution& level : levels) {
            for (const game::Stretch& stretch : level.route) {
                extend(board.route, stretch.action, stretch.count);
                keys += stretch.count;
            }
        }
    }
    board.mostTicks = std::clamp(keys * kTicksForEachKey, kFewestTicks, kMostTicks);
    return board;
}

std::optional<GeneratedName> GeneratedName::parse(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, ':');
    if (name.find(':') == std::string_view::npos ||
        std::ranges::count(game::generatedKinds(), parts.front()) == 0) {
        return std::nullopt;
    }
    GeneratedName parsed{
        std::string{parts.front()},
        game::difficultyNamed(parts.size() > 1 ? parts[1] : "").value_or(game::Difficulty::Tutorial),
        parts.size() == 3 ? parseNumber<std::uint64_t>(parts[2]) : std::nullopt};
    if (parsed.difficulty == game::Difficulty::Tutorial || (parts.size() > 2 && !parsed.seed)) {
        throw std::invalid_argument{fmt::format(
            "{0} is no generated game; expected {1}:easy, {1}:normal or {1}:hard, and then any :SEED",
            quote(name), parsed.kind)};
    }
    return parsed;
}

game::NamedGame GeneratedName::generate(std::uint64_t unlessGiven) const {
    const std::uint64_t used = seed.value_or(unlessGiven);
    return {fmt::format("{}:{}:{}", kind, nameOf(difficulty), used),
            game::loadFiles(game::generateGame(kind, used, difficulty).files)};
}

}  // namespace warren::client
