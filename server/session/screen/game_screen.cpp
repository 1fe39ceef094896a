#include "server/session/screen/game_screen.hpp"

#include <fmt/core.h>

#include <array>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/session/help.hpp"
#include "server/session/room_text.hpp"

namespace warren::session {
namespace {

struct Shortcut {
    char key;
    std::string_view command;
    std::string_view label;
    bool soloOnly;
    bool shownInPlay;
    bool shownAtEnding;
};

constexpr std::array kShortcuts{
    Shortcut{'h', "hint", "hint", true, true, false},       Shortcut{'u', "undo", "undo", true, true, true},
    Shortcut{'r', "retry", "try again", true, false, true}, Shortcut{'t', "say", "talk", false, false, false},
    Shortcut{'?', "help", "help", false, true, false},
};

bool works(const Shortcut& shortcut, const Session& session) {
    const bool isTaken = session.seat() && session.room()->game().controls().binds(keyOf(shortcut.key));
    const bool isTooLate =
        shortcut.command == "undo" && session.solo() != nullptr && session.solo()->isFinal();
    return !isTaken && !isTooLate && (!shortcut.soloOnly || session.solo() != nullptr) &&
           (shortcut.command != "say" || session.hub().isOnline());
}

// Only a proven figure is called par.
std::string_view nameOfTarget(const game::Solution& solution) {
    return solution.verdict == game::Verdict::Optimal ? "par" : "best known";
}

std::string comparisonWithPar(const Session& session, const game::World& world) {
    const std::string moves = counted(world.moves(), session.room()->game().description().unit);
    const auto* levels = session.hub().pars().of(session.room()->namedGame().game);
    const game::Solution total = levels != nullptr ? totalOf(*levels) : game::Solution{};
    if (!total.wins()) {
        return moves + '.';
    }
    const long long over = world.moves() - total.cost;
    if (over == 0) {
        return fmt::format("{}: exactly {}!", moves, nameOfTarget(total));
    }
    return fmt::format("{}, {} {} {} ({}).", moves, std::abs(over), over > 0 ? "over" : "under",
                       nameOfTarget(total), total.cost);
}

Line soloEnding(const Session& session, const SoloMatch& solo) {
    const std::vector<std::string_view> words = split(solo.lastWords(), '\n');
    const std::string text = join({words.begin(), words.end()}, " ");
    switch (solo.world().outcome()) {
        case game::Outcome::Won:
            return {{text, Style::Green | Style::Bold}, {"  " + comparisonWithPar(session, solo.world())}};
        case game::Outcome::Lost: return lineOf(text, Style::Red | Style::Bold);
        default: return lineOf(text, Style::Bold);
    }
}

Line soloCaption(const Session& session, const game::World& world) {
    const Room& room = *session.room();
    std::string par;
    if (const auto* levels = session.hub().pars().of(room.namedGame().game)) {
        const game::Solution& level = levels->at(world.playerState().level);
        par = level.wins() ? fmt::format("{} {}", nameOfTarget(level),
                                         counted(level.cost, room.game().description().unit))
                           : "";
        par = level.verdict == game::Verdict::Unwinnable ? "cannot be won" : par;
    }
    const std::string note = world.note() == room.title() ? "" : world.note();
    Line line;
    if (displayWidth(room.title() + par + note) + 4 <= kUsualWidth || note.empty()) {
        line.push_back({room.title() + "  ", Style::Cyan});
    }
    line.push_back({par.empty() ? "" : par + "  ", Style::Yellow});
    line.push_back({note});
    return line;
}

}  // namespace

std::optional<std::string_view> shortcutFor(const Session& session, Key key) {
    for (const Shortcut& shortcut : kShortcuts) {
        if (keyOf(shortcut.key) == key && works(shortcut, session)) {
            return shortcut.command;
        }
    }
    return std::nullopt;
}

Line shortcutLine(const Session& session, Shortcuts which) {
    Line line;
    for (const Shortcut& shortcut : kShortcuts) {
        const bool inPlay = shortcut.shownInPlay || (shortcut.command == "say" && session.solo() == nullptr);
        const bool wanted =
            which == Shortcuts::All || (which == Shortcuts::InPlay ? inPlay : shortcut.shownAtEnding);
        if (wanted && works(shortcut, session)) {
            addKeyHint(line, {shortcut.key}, shortcut.label);
        }
    }
    if (which != Shortcuts::AtEnding) {
        addKeyHint(line, "Esc", "menu");
    }
    return line;
}

Line captionOf(const Session& session) {
    const Room& room = *session.room();
    if (const SoloMatch* solo = session.solo()) {
        return solo->isOver() ? soloEnding(session, *solo) : soloCaption(session, solo->world());
    }
    if (!room.isUnderWay()) {
        return lineOf(headlineOf(castOf(room)), Style::Green | Style::Bold);
    }
    const Seat viewpoint = session.viewpoint();
    const std::string who = session.seat() == viewpoint
                                ? fmt::format("You are in seat {}.", digitOf(viewpoint))
                                : fmt::format("Following {}.", room.playerName(viewpoint));
    return {{fmt::format("{}, {}  ", room.namedGame().name, nameOf(room.mode())), Style::Cyan}, {who}};
}

Line keysOf(const Session& session) {
    const Room& room = *session.room();
    const bool isEnding = !room.isUnderWay() && (session.seat() || room.mode() != Mode::Solo);
    Line line;
    if (isEnding) {
        line = lineOf(session.solo() != nullptr ? "Press any key." : "Press any key for the results.");
    } else if (session.seat()) {
        line = keyLine(room.game().controls());
    } else {
        addKeyHint(line, "Left/Right or 1-8", "follow");
        addKeyHint(line, "q", "leave");
    }
    line.push_back({"  "});
    const Line more = shortcutLine(session, isEnding ? Shortcuts::AtEnding : Shortcuts::InPlay);
    line.insert(line.end(), more.begin(), more.end());
    return line;
}

}  // namespace warren::session
