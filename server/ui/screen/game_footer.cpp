#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

struct ShortcutKey {
    char key;
    Shortcut shortcut;
    std::string_view label;
    app::Availability available;
    /// Where the footer names it.
    bool inPlay;
    bool atEnding;
};

constexpr std::array kShortcutKeys{
    ShortcutKey{'n', Shortcut::Next, "next game", app::OpenRoom::kAvailable, false, true},
    ShortcutKey{'e', Shortcut::Review, "review", app::ReviewRun::kAvailable, false, true},
    ShortcutKey{'v', Shortcut::Replay, "replay", app::WatchRun::kAvailable, false, true},
    ShortcutKey{'h', Shortcut::Hint, "hint", app::AskHint::kAvailable, true, false},
    ShortcutKey{'u', Shortcut::Undo, "undo", app::Undo::kAvailable, true, true},
    ShortcutKey{'r', Shortcut::Retry, "try again", app::Restart::kAvailable, false, true},
    ShortcutKey{'p', Shortcut::Practise, "practise", app::Practise::kAvailable, false, true},
    ShortcutKey{'t', Shortcut::Talk, "talk", app::Say::kAvailable, false, false},
    ShortcutKey{'c', Shortcut::Claim, "claim your name", app::ClaimName::kAvailable, false, true},
    ShortcutKey{'?', Shortcut::Help, "help", {}, true, false},
};

// For a key that belongs to the end of a solo game alone, whether it is of use there. Nothing for any other.
std::optional<bool> isOfUseAtEnding(Shortcut shortcut, app::Visitor& visitor) {
    const match::SoloMatch* solo = visitor.isPlaying() ? nullptr : visitor.solo();
    const bool hasEnded = solo != nullptr;
    switch (shortcut) {
        case Shortcut::Next: return hasEnded && nextGameFor(visitor);
        case Shortcut::Review:
            return hasEnded && solo->play().game().kind().solver && solo->play().state().moves > 0;
        case Shortcut::Replay: return hasEnded && solo->isWon();
        // After a whole campaign's win the line is full, and the home menu has it.
        case Shortcut::Practise:
            return hasEnded && campaignOf(visitor) != nullptr &&
                   (!solo->isWon() || solo->play().level() == 0);
        case Shortcut::Claim: return hasEnded && shouldOfferClaim(visitor);
        default: return std::nullopt;
    }
}

bool works(const ShortcutKey& entry, app::Visitor& visitor) {
    if (!visitor.offers(entry.available)) {
        return false;
    }
    // Such a key works even if the game had it.
    if (const std::optional<bool> isOfUse = isOfUseAtEnding(entry.shortcut, visitor)) {
        return *isOfUse;
    }
    const bool isTaken = visitor.seat() && visitor.room()->game().controls().binds(keyOf(entry.key));
    return !isTaken && (entry.shortcut != Shortcut::Undo || !visitor.solo()->isFinal());
}

std::string comparisonWithPar(const app::Visitor& visitor, long long moves) {
    const game::Solution total = bestWinFor(visitor);
    return comparedWithPar(moves, total, visitor.room()->game().kind().unit) +
           (total.wins() && moves == total.cost ? '!' : '.');
}

Line soloEnding(const app::Visitor& visitor, const match::SoloMatch& solo) {
    const std::string ending = responseTo(solo.ending(), visitor.room()->game()).text;
    const std::vector<std::string_view> lines = split(ending, '\n');
    const std::string text = join({lines.begin(), lines.end()}, " ");
    if (solo.isWon()) {
        return {{text, Style::Green | Style::Bold},
                {"  " + comparisonWithPar(visitor, solo.play().state().moves)}};
    }
    return lineOf(text,
                  solo.play().outcome() == game::Outcome::Lost ? Style::Red | Style::Bold : Style::Bold);
}

std::string parOf(const game::Solution& level, std::string_view unit) {
    switch (level.verdict) {
        case game::Verdict::Unwinnable: return "cannot be won";
        case game::Verdict::NoSolver: return "no par";
        default:
            return level.wins() ? fmt::format("{} {}", nameOfTarget(level), counted(level.cost, unit)) : "";
    }
}

Line soloCaption(const app::Visitor& visitor, const game::WorldState& world) {
    const game::NamedGame& game = visitor.room()->setup().game;
    const auto* levels = visitor.parsOf(game);
    const std::string par =
        levels != nullptr ? parOf(levels->at(world.player.level), game.game->kind().unit) : "";
    const std::string level{world.levelTitle == game.title() ? "" : world.levelTitle};
    const std::string note =
        world.player.powered ? fmt::format("Safe steps: {}", world.player.safeSteps) : level;
    std::string title = game.title();
    if (const std::optional<app::LadderPuzzle> puzzle = app::LadderPuzzle::named(game.name)) {
        title = fmt::format("Rung {}: {}", puzzle->rung, title);
    } else if (const std::size_t count = game.game->description().levels; count > 1) {
        title += fmt::format(" {}/{}", world.player.level + 1, count);
    }
    Line line;
    if (displayWidth(title + par + note) + 4 <= kUsualWidth || note.empty()) {
        line.push_back({title + "  ", Style::Cyan});
    }
    line.push_back({par.empty() ? "" : par + "  ", Style::Yellow});
    line.push_back({note});
    return line;
}

// A page has a button for Enter, which stands out only where there is no next game to go on to.
Line soloEndingKeys(app::Visitor& visitor, bool isGraphical) {
    Line line = shortcutLine(visitor, Shortcuts::AtEnding);
    if (isGraphical) {
        const bool isMain = visitor.solo()->play().outcome() != game::Outcome::Lost && !nextGameFor(visitor);
        line.insert(line.begin(), {"Back to the menu", isMain ? Style::Bold : Style::Plain, Role::Proceed});
    } else {
        addKeyHint(line, "Esc", "leave");
    }
    return line;
}

}  // namespace

std::optional<Shortcut> shortcutFor(Key key, app::Visitor& visitor) {
    for (const ShortcutKey& entry : kShortcutKeys) {
        if (keyOf(entry.key) == key && works(entry, visitor)) {
            return entry.shortcut;
        }
    }
    return std::nullopt;
}

std::string_view whyNoShortcut(Key key, app::Visitor& visitor) {
    const auto* entry =
        std::ranges::find(kShortcutKeys, key, [](const ShortcutKey& each) { return keyOf(each.key); });
    if (entry == kShortcutKeys.end() || isOfUseAtEnding(entry->shortcut, visitor).has_value()) {
        return "";
    }
    return entry->shortcut == Shortcut::Talk ? kNobodyToTalkTo : kOnlyForSolo;
}

Line shortcutLine(app::Visitor& visitor, Shortcuts which) {
    Line line;
    for (const ShortcutKey& entry : kShortcutKeys) {
        const bool inPlay = entry.inPlay || (entry.shortcut == Shortcut::Talk && visitor.solo() == nullptr);
        const bool wanted = which == Shortcuts::All || (which == Shortcuts::InPlay ? inPlay : entry.atEnding);
        if (wanted && works(entry, visitor)) {
            addKeyHint(line, {entry.key}, entry.label,
                       entry.shortcut == Shortcut::Next ? Style::Green : Style::Plain);
        }
    }
    if (which != Shortcuts::AtEnding) {
        addKeyHint(line, "Esc", "menu");
    }
    return line;
}

bool shouldOfferClaim(const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    if (!visitor.offers(app::ClaimName::kAvailable) || visitor.player().account != 0 ||
        room.run() == nullptr || room.isUnderWay()) {
        return false;
    }
    return std::ranges::any_of(room.run()->finalScores(), [&visitor](const match::FinalScore& score) {
        return score.seat == visitor.seat() && score.name == visitor.player().name &&
               score.outcome == match::FinalScore::Outcome::Won;
    });
}

Line gameCaption(const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    if (const match::SoloMatch* solo = visitor.solo()) {
        return solo->isOver() ? soloEnding(visitor, *solo) : soloCaption(visitor, solo->play().state());
    }
    if (!room.isUnderWay()) {
        return lineOf(headlineOf(viewOf(room)), Style::Green | Style::Bold);
    }
    const Seat viewpoint = visitor.viewpoint();
    const std::string who = visitor.seat() == viewpoint
                                ? fmt::format("You are in seat {}.", match::digitOf(viewpoint))
                                : fmt::format("Following {}.", room.run()->record().names.at(viewpoint));
    return {{fmt::format("{}, {}  ", room.namedGame().name, room.rules().name), Style::Cyan}, {who}};
}

Line gameKeys(app::Visitor& visitor, bool isGraphical) {
    const Room& room = *visitor.room();
    const bool isEnding = !room.isUnderWay() && (visitor.seat() || !room.rules().isForOne());
    Line line;
    if (isEnding && visitor.solo() != nullptr) {
        return soloEndingKeys(visitor, isGraphical);
    }
    if (isEnding) {
        line = isGraphical ? lineOf("See the results", Style::Bold, Role::Proceed)
                           : lineOf("Press any key for the results.", Style::Plain, Role::Proceed);
    } else if (visitor.seat()) {
        line = keyLine(room.game().controls());
    } else {
        addKeyHint(line, "Left/Right or 1-8", "follow");
        addKeyHint(line, "q", "leave");
    }
    line.push_back({"  "});
    const Line more = shortcutLine(visitor, isEnding ? Shortcuts::AtEnding : Shortcuts::InPlay);
    line.insert(line.end(), more.begin(), more.end());
    return line;
}

std::vector<Line> soloAfterword(app::Visitor& visitor, bool isGraphical) {
    std::vector<Line> lines;
    if (visitor.solo() == nullptr || visitor.isPlaying()) {
        return lines;
    }
    // A ladder puzzle has its own way to share a run.
    if (std::string recap = isGraphical || !app::hasScores(visitor.room()->namedGame()) ? standingOf(visitor)
                                                                                        : recapOf(visitor);
        !recap.empty()) {
        lines.push_back(lineOf(std::move(recap), Style::Yellow));
    }
    for (Line& line : afterwordOf(visitor, isGraphical ? kUnlimitedWidth : kUsualWidth)) {
        if (!isGraphical && line.size() == 2 && displayWidth(plainText(line)) > kUsualWidth) {
            lines.push_back({line.front()});
            line.erase(line.begin());
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace warren::ui
