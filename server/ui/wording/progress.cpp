#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

Line invitationOf(std::string_view label, std::string text) {
    return {{fmt::format("{}: ", label)}, {std::move(text), Style::Bold, Role::Invitation}};
}

// Par itself would tell friends how long the best route is, so only the difference is given.
std::string resultToShare(const app::Visitor& visitor) {
    const match::SoloMatch& solo = *visitor.solo();
    if (!solo.isWon()) {
        return "not solved yet";
    }
    const game::Solution best = bestWinFor(visitor);
    // A guest may be unranked for a classmate's hint.
    const players::Player& player = visitor.player();
    const bool hadHint =
        visitor.room()->unranked() == rooms::Unranked::AfterHint &&
        (player.account != 0 || player.address.empty() || player.hadHelpOn(visitor.room()->setup().day));
    if (solo.wasAssisted() || hadHint) {
        return "solved with help";
    }
    if (best.verdict != game::Verdict::Optimal) {
        return "solved";
    }
    const long long over = solo.play().state().moves - best.cost;
    return over == 0 ? "solved at par" : fmt::format("solved, {} over par", over);
}

std::vector<Line> afterDaily(app::Visitor& visitor, const std::string& day, int width) {
    const int streak = visitor.progress().progress.streakOn(visitor.app().day());
    const bool isTodays = day == visitor.app().today();
    std::string text = fmt::format("Warren {}: {}{}", day, resultToShare(visitor),
                                   streak > 0 && isTodays ? fmt::format(", {}-day streak", streak) : "");
    const std::string page = pageUrlOf(visitor.origin());
    if (const std::string linked = fmt::format("{} {}?play=daily", text, page);
        !page.empty() && isTodays && displayWidth(linked) <= width) {
        text = linked;
    }
    return {invitationOf("To paste to friends", std::move(text))};
}

std::string describeStep(const app::LadderStep& step) {
    if (step.to == step.from) {
        return fmt::format("You stay on rung {}.", step.to);
    }
    if (step.to < step.from) {
        return fmt::format("Down to rung {}, for an easier one.", step.to);
    }
    return fmt::format("{} to rung {}!", step.to - step.from > 1 ? "Par counts double: up" : "Up", step.to);
}

std::vector<Line> afterLadder(app::Visitor& visitor) {
    const std::string& run = visitor.room()->run()->id();
    std::vector<Line> lines;
    if (const app::LadderStep& step = visitor.progress().lastStep; step.run == run) {
        lines.push_back(
            lineOf(describeStep(step), step.to > step.from ? Style::Green | Style::Bold : Style::Yellow));
    }
    if (visitor.solo()->play().state().moves == 0) {
        return lines;
    }
    if (!visitor.app().has(app::Needs::Others)) {
        lines.push_back(invitationOf("A friend plays the same one with",
                                     "warren play " + visitor.room()->namedGame().name));
        if (visitor.app().has(app::Needs::Store)) {
            lines.push_back(lineOf(
                fmt::format("Or against your ghost: warren save {} FILE, then warren ghost FILE", run)));
        }
        return lines;
    }
    const std::string page = pageUrlOf(visitor.origin());
    lines.push_back(invitationOf("A friend races your ghost",
                                 page.empty() ? fmt::format("warren connect {} --ghost {}",
                                                            warren::describe(visitor.origin().server), run)
                                              : fmt::format("{}?ghost={}", page, run)));
    return lines;
}

std::string howLongItLasts(const app::Visitor& asker) {
    if (!asker.app().has(app::Needs::Store)) {
        return "This lasts only the visit, since only a full screen saves local play.\n";
    }
    const bool isGuest = asker.app().has(app::Needs::Accounts) && asker.player().account == 0;
    return isGuest ? "This lasts only the visit, unless you 'claim' a name.\n" : "";
}

std::string habitsOf(const app::ProgressList& list) {
    const players::Progress& progress = *list.progress;
    const players::Ladder ladder = progress.placeOnLadder();
    return fmt::format("Daily puzzle: {} today; streak {}, longest {}.\nLadder: rung {}, highest {}.\n",
                       progress.days.contains(list.today) ? "solved" : "not solved",
                       progress.streakOn(list.today), progress.longestStreak(), ladder.rung, ladder.highest);
}

}  // namespace

game::Solution bestWinFor(const app::Visitor& visitor) {
    const auto* levels = visitor.parsOf(visitor.room()->namedGame());
    return levels != nullptr ? totalOf(*levels) : game::Solution{};
}

std::string comparedWithPar(long long moves, const game::Solution& best, std::string_view unit) {
    std::string made = counted(moves, unit);
    if (!best.wins()) {
        return made;
    }
    const std::string_view target = nameOfTarget(best);
    const long long over = moves - best.cost;
    return over == 0 ? fmt::format("{}: exactly {}", made, target)
                     : fmt::format("{}, {} {} {} ({})", made, std::abs(over), over > 0 ? "over" : "under",
                                   target, best.cost);
}

std::string describeTotal(std::size_t won, std::size_t atPar, const game::Catalogue& games) {
    return fmt::format("{} of {} won, {} at par", won, counted(std::ssize(games.games()), "game"), atPar);
}

std::string describe(const players::GameProgress* progress, const game::Game& game) {
    if (progress == nullptr) {
        return "not tried";
    }
    if (!progress->best) {
        return progress->furthestLevel == 0
                   ? "tried"
                   : fmt::format("tried, up to level {}", progress->furthestLevel + 1);
    }
    const std::string best = counted(progress->best->moves, game.kind().unit);
    if (progress->mark() == players::Mark::AtPar) {
        return "won at par, best " + best;
    }
    return fmt::format("won{}, best {}{}", progress->best->hadHelp ? " with help" : "", best,
                       progress->par ? fmt::format(", par {}", *progress->par) : "");
}

Span markOf(const players::GameProgress& progress) {
    if (!progress.best) {
        return {"tried", Style::Yellow, Role::Mark};
    }
    if (progress.mark() == players::Mark::AtPar) {
        return {fmt::format("at par, {}", progress.best->moves), Style::Green | Style::Bold, Role::Mark};
    }
    return {fmt::format("won in {}", progress.best->moves), Style::Cyan, Role::Mark};
}

Parts partsOf(const app::ProgressList& list, const app::Visitor& asker) {
    return [list, last = howLongItLasts(asker), next = std::size_t{0}]() mutable -> std::string {
        const game::Catalogue& games = *list.games;
        if (next++ == 0) {
            return fmt::format("Progress: {}.\n", describeTotal(list.won, list.atPar, games));
        }
        const std::size_t place = next - 2;
        if (place >= games.games().size()) {
            return place == games.games().size() ? habitsOf(list) + last : "";
        }
        const auto& [name, game, isUnlisted] = games.games()[place];
        return fmt::format("  {}  {}\n", padded(name, games.widestName()),
                           describe(list.progress->find(game->version()), *game));
    };
}

std::vector<Line> afterwordOf(app::Visitor& visitor, int width) {
    if (visitor.solo() == nullptr || visitor.isPlaying()) {
        return {};
    }
    if (const std::string& day = visitor.room()->setup().day; !day.empty()) {
        return afterDaily(visitor, day, width);
    }
    return app::LadderPuzzle::named(visitor.room()->namedGame().name) ? afterLadder(visitor)
                                                                      : std::vector<Line>{};
}

std::optional<app::Command> nextGameFor(app::Visitor& visitor) {
    const Room& room = *visitor.room();
    const bool isPrivate = room.setup().isPrivate;
    if (app::LadderPuzzle::named(room.namedGame().name)) {
        return app::PlayLadder{isPrivate};
    }
    const game::Catalogue& games = visitor.app().catalogue();
    if (!visitor.solo()->isWon() || (games.games().size() <= 1 && room.setup().day.empty())) {
        return std::nullopt;
    }
    const app::SharedProgress& own = visitor.progress();
    const std::optional<std::size_t> next = own.marks.next(games, own.progress.lastGame);
    if (!next || games.games()[*next].name == room.namedGame().name) {
        return app::PlayLadder{isPrivate};
    }
    return app::OpenRoom{games.games()[*next].name, match::Mode::Solo, isPrivate};
}

std::string nextStepsOf(app::Visitor& visitor) {
    const std::optional<app::Command> next = nextGameFor(visitor);
    const auto* open = next ? std::get_if<app::OpenRoom>(&*next) : nullptr;
    return fmt::format("Next: '{}', or 'review' or 'progress'.",
                       open != nullptr ? "play " + open->game : "ladder");
}

}  // namespace warren::ui
