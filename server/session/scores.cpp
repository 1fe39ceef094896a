#include "server/session/scores.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::session {
namespace {

constexpr int kMostScoresShown = 15;
constexpr std::string_view kDailyPrefix = "daily-";

}  // namespace

std::string enterScore(Archive& archive, const game::NamedGame& game, const Score& score) {
    const std::string hash = archive.games().keep(game.game);
    archive.store().putScore(hash, score);
    try {
        const Rank rank = archive.store().rankOf(hash, score);
        return fmt::format("{} is {} of {}.", rank.isNamesBest ? "That" : "Your earlier best",
                           ordinal(rank.place), rank.among);
    } catch (const StoreError& error) {
        return error.what();
    }
}

std::vector<ScoreRow> scoreTable(Archive& archive, const game::NamedGame& game) {
    std::vector<ScoreRow> rows;
    for (const Score& score : archive.store().top(archive.games().keep(game.game), kMostScoresShown)) {
        const std::string run = archive.isShown(score.shownFrom) ? score.run : "";
        const std::string text = fmt::format(
            "{:4}  {}  {:>10}  {:7.1f} s{}{}", ordinal(std::ssize(rows) + 1),
            padded(score.name, kLongestName), counted(score.moves, game.game->description().unit),
            std::chrono::duration<double>{score.time}.count(), run.empty() ? "" : "  replay ", run);
        rows.push_back({text, run});
    }
    return rows;
}

std::string scoreHeading(Hub& hub, const game::NamedGame& game) {
    const auto* levels = hub.pars().of(game.game);
    return fmt::format(
        "Scores for {}{}", game.name,
        levels == nullptr ? "" : ": " + describe(totalOf(*levels), game.game->description().unit));
}

game::NamedGame gameCalled(Hub& hub, std::string_view name) {
    try {
        return hub.catalogue().find(name);
    } catch (const game::UnknownGame& unknown) {
        const std::string low = lowered(name);
        if (hub.archive() == nullptr || (low != "daily" && !low.starts_with(kDailyPrefix))) {
            throw Refusal{std::string{unknown.what()} + " Type 'games' in the lobby to list them."};
        }
        const std::string day =
            low == "daily" ? dayOf(hub.archive()->today()) : low.substr(kDailyPrefix.size());
        if (const std::optional<game::NamedGame> daily = hub.archive()->daily(day)) {
            return *daily;
        }
        throw Refusal{"Nobody has played that day's puzzle. 'daily' starts today's."};
    }
}

std::string dayOfPuzzle(const game::NamedGame& game) {
    const bool isPuzzle = game.name.starts_with(kDailyPrefix) &&
                          game.name.size() == std::string_view{"daily-2026-12-25"}.size();
    return isPuzzle ? game.name.substr(kDailyPrefix.size()) : "";
}

Archive& archiveOf(Hub& hub) {
    if (hub.archive() == nullptr) {
        throw Refusal{"Nothing is saved here. That needs a server, or local play on a full screen."};
    }
    return *hub.archive();
}

}  // namespace warren::session
