#include "server/ui/wording/editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/game/kind.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

constexpr Style kBadNews = Style::Red | Style::Bold;

std::string whereIs(const game::Place& place, const game::Draft& draft) {
    return fmt::format("{} {}{}", place.cell.y, place.cell.x,
                       draft.areas(place.level) > 1 ? fmt::format(" in segment {}", place.area) : "");
}

Line verdictOnWin(const app::Editor& editor, const game::Solution& best, bool isGraphical) {
    const std::optional<int> budget = editor.draft().budget(editor.cursor().level);
    const bool isPar = best.verdict == game::Verdict::Optimal;
    const char* const advice = isGraphical ? "" : "  (b sets the budget to that)";
    if (budget && best.lowerBound > *budget) {
        return {{fmt::format("cannot be won: the budget is {}, and {} is {}", *budget, nameOfTarget(best),
                             best.cost),
                 kBadNews},
                {advice, Style::Dim}};
    }
    Line line{{fmt::format("{} {}", nameOfTarget(best), best.cost),
               (isPar ? Style::Green : Style::Yellow) | Style::Bold}};
    if (!isPar) {
        line.push_back({editor.solver().isThinking() ? "  still thinking..."
                                                     : fmt::format("  par is {} or more", best.lowerBound)});
    }
    if (budget) {
        line.push_back({fmt::format("  budget {}", *budget), best.cost > *budget ? kBadNews : Style::Plain});
    }
    return line;
}

struct Measure {
    const char* goal;
    std::optional<int> game::SeatStart::* steps;
};

constexpr std::array kMeasures{Measure{"the nearest item", &game::SeatStart::toItem},
                               Measure{"the nearest power orb", &game::SeatStart::toPower},
                               Measure{"an item, on average", &game::SeatStart::toAllItems}};

// Seats start up to two steps from the middle even on open ground, so a small gap cannot be helped.
Line verdictOnStarts(const std::vector<game::SeatStart>& starts) {
    constexpr int kFairGap = 2;
    constexpr int kNearlyFairGap = 4;
    int widest = 0;
    std::string worst;
    for (const auto& [goal, steps] : kMeasures) {
        const auto [near, far] = std::ranges::minmax_element(starts, {}, steps);
        if (!(*near.*steps) && *far.*steps) {
            return lineOf(fmt::format("Unfair: seat {} cannot walk to {}.", near - starts.begin() + 1, goal),
                          kBadNews);
        }
        if (const int gap = (*far.*steps).value_or(0) - (*near.*steps).value_or(0); gap > widest) {
            widest = gap;
            worst = fmt::format("seat {} is {} nearer than seat {} to {}.", near - starts.begin() + 1,
                                counted(gap, "step"), far - starts.begin() + 1, goal);
        }
    }
    if (widest <= kFairGap) {
        return lineOf(widest == 0
                          ? "Fair: no seat has a head start."
                          : fmt::format("Fair: no seat is more than {} ahead.", counted(widest, "step")),
                      Style::Green | Style::Bold);
    }
    return widest <= kNearlyFairGap ? lineOf("Nearly fair: " + worst, Style::Yellow | Style::Bold)
                                    : lineOf("Unfair: " + worst, kBadNews);
}

}  // namespace

std::string nameOfDraft(const app::Editor& editor) {
    if (const std::string& title = editor.draft().heading().title; !title.empty()) {
        return title;
    }
    return editor.file() != nullptr ? editor.file()->name() : "Untitled";
}

Span savingOf(const app::Visitor& visitor) {
    const app::Editor& editor = *visitor.editor();
    if (!editor.isUnsaved()) {
        return {editor.isChanged() ? "saved" : "unchanged", Style::Dim};
    }
    if (editor.file() != nullptr) {
        return {"not saved", Style::Yellow};
    }
    return editor.trouble() || whyNoAuthor(visitor, visitor.app().policy()) ? Span{"not kept", Style::Yellow}
                                                                            : Span{"saving", Style::Dim};
}

std::string howDraftIsKept(const app::Visitor& visitor) {
    const std::optional<Refusal> why = whyNoAuthor(visitor, visitor.app().policy());
    return why ? problemOf(*why) : "Your drafts are saved as you draw, and follow you to your other devices.";
}

Line verdictOf(const app::Editor& editor, bool isGraphical) {
    const game::Analysis* analysis = editor.solver().analysis();
    if (analysis != nullptr && analysis->solution.wins()) {
        return verdictOnWin(editor, analysis->solution, isGraphical);
    }
    if (editor.solver().isThinking()) {
        return lineOf("still thinking...", Style::Yellow);
    }
    if (analysis == nullptr) {
        return lineOf("no par yet: place an item to collect");
    }
    if (analysis->solution.verdict != game::Verdict::Unwinnable) {
        return lineOf("the solver found no win in time; play it to show that there is one", Style::Yellow);
    }
    if (analysis->shutOff.empty()) {
        return lineOf("cannot be won: each item can be reached, but not all in one game", kBadNews);
    }
    const std::size_t more = analysis->shutOff.size() - 1;
    return lineOf(fmt::format("cannot be won: the item at {} is shut off{}",
                              whereIs(analysis->shutOff.front(), editor.draft()),
                              more > 0 ? fmt::format(", and {} more", more) : ""),
                  kBadNews);
}

std::vector<Line> routeWordsOf(const app::Editor& editor) {
    const game::Analysis* analysis = editor.solver().analysis();
    if (analysis == nullptr || !analysis->solution.wins()) {
        return {lineOf("There is no route to show yet.")};
    }
    Line line{{"+", Style::Green | Style::Bold, Role::Symbol}, {" is the best route."}};
    if (!analysis->unused.empty()) {
        line.push_back({fmt::format(" It never uses {}, in red: see {}.", analysis->unusedWords,
                                    whereIs(analysis->unused.front(), editor.draft())),
                        Style::Red});
    }
    return {line};
}

std::vector<Line> fairnessOf(const app::Editor& editor, bool isGraphical) {
    const game::Analysis* analysis = editor.solver().analysis();
    std::vector<Line> lines;
    if (analysis == nullptr || analysis->starts.size() < 2) {
        lines.push_back(lineOf(analysis == nullptr ? "There is nothing to measure yet."
                                                   : "Versus needs room for two starts."));
    } else {
        lines.push_back(verdictOnStarts(analysis->starts));
        // A page's letters are not all as wide, so it can have no columns.
        Line& seats =
            lines.emplace_back(lineOf(isGraphical ? "For each seat in turn:" : padded("Seat:", 32)));
        for (Seat seat = 0; seat < analysis->starts.size() && !isGraphical; ++seat) {
            seats.push_back({fmt::format("{:>4}", match::digitOf(seat)), match::styleOf(seat)});
        }
        for (const auto& [goal, steps] : kMeasures) {
            std::string text = fmt::format("{:32}", fmt::format("Steps to {}:", goal));
            for (const game::SeatStart& start : analysis->starts) {
                text += fmt::format("{:>4}", start.*steps ? std::to_string((start.*steps).value_or(0)) : "-");
            }
            lines.push_back(lineOf(std::move(text)));
        }
    }
    // So that the lines below stay in place.
    lines.resize(2 + kMeasures.size());
    return lines;
}

std::vector<Line> editorHelpOf(const app::Editor& editor, bool isGraphical) {
    const game::Draft& draft = editor.draft();
    std::vector<Line> lines;
    for (const std::string_view rule : draft.kind().rules) {
        lines.push_back(lineOf(std::string{rule}));
    }
    lines.push_back(lineOf("Par is the length of a shortest win. The solver finds it after each change."));
    lines.emplace_back();
    const auto add = [&lines](std::string_view keys, const char* purpose) {
        lines.push_back({{fmt::format("  {:16}", keys), Style::Bold}, {purpose}});
    };
    if (isGraphical) {
        add("Tap or drag", "use the chosen button on the map");
    }
    add("Arrows, w a s d", "move the cursor; Home, End and the Page keys go further");
    add("A digit, Space", "choose a thing, and place it");
    add("x  m  l", "erase; move; draw a line from the cursor");
    add("o", "mirror what you draw: left and right, or both ways");
    add("u  y", "undo, redo");
    add("n  z", "set the title, the size");
    add("r", "show the best route, and what it never uses");
    add("p  v", "play alone, or against computer players");
    if (draft.kind().versus != nullptr) {
        add("f", "show how fair the seats' starts are, for versus");
    }
    if (draft.budget(0)) {
        add("b  +  -", "set the budget to par; one move more, one fewer");
        add("g  [  ]  <  >", "add a segment; go to another; go to another level");
        add("The start", "place it again to turn it");
    }
    if (editor.file() != nullptr) {
        add("S", "save");
    }
    add("Esc  q", "the menu, which has the rest; leave");
    return lines;
}

}  // namespace warren::ui
