#include "server/ui/screen/editor/editor_view.hpp"

#include <fmt/core.h>

#include "common/layout.hpp"
#include "common/text.hpp"
#include "server/ui/wording/editor.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

constexpr Cell kRouteStep{'+', Style::Green | Style::Bold};
/// For an item that is shut off, and for what the route does not use.
constexpr Style kFlagged = Style::Red | Style::Bold | Style::Reverse;

// All of any map on a server. A larger one scrolls.
Rect windowAround(Point cursor, Size map) {
    constexpr int kLongestShown = 200;
    const Size size{std::min(map.height, kLongestShown), std::min(map.width, kLongestShown)};
    return {{std::clamp(cursor.y - (size.height / 2), 0, map.height - size.height),
             std::clamp(cursor.x - (size.width / 2), 0, map.width - size.width)},
            size};
}

void drawFindings(Grid& grid, const game::Analysis& analysis, const game::Place& cursor, Overlay overlay) {
    const auto flag = [&](const std::vector<game::Place>& places) {
        for (const game::Place& place : places) {
            if (place.sharesMapWith(cursor) && grid.window().contains(place.cell)) {
                grid.put(place.cell, {grid.at(grid.indexOf(place.cell)).glyph, kFlagged});
            }
        }
    };
    flag(analysis.shutOff);
    if (overlay == Overlay::Route) {
        flag(analysis.unused);
        for (auto step = analysis.route.lower_bound(cursor.at({}));
             step != analysis.route.end() && step->sharesMapWith(cursor); ++step) {
            if (grid.window().contains(step->cell) && grid.at(grid.indexOf(step->cell)) == Cell{}) {
                grid.put(step->cell, kRouteStep);
            }
        }
    }
    for (Seat seat = 0; overlay == Overlay::Starts && seat < analysis.starts.size(); ++seat) {
        grid.put(analysis.starts[seat].cell, {match::digitOf(seat), match::styleOf(seat)});
    }
}

void drawMap(Frame& frame, const EditorView& view) {
    const app::Editor& editor = *view.visitor->editor();
    const game::Place& cursor = editor.cursor();
    Grid& grid = frame.grid;
    grid.reset(windowAround(cursor.cell, editor.draft().area(cursor).size()));
    const std::unique_ptr<game::Draft> preview = view.brush->preview();
    (preview ? *preview : editor.draft()).draw(grid, cursor);
    if (const game::Analysis* analysis = editor.solver().analysis(); analysis != nullptr && !preview) {
        drawFindings(grid, *analysis, cursor, view.overlay);
    }
    if (view.brush->pending() == Brush::Pending::Join && !preview &&
        view.brush->anchor().sharesMapWith(cursor)) {
        grid.put(view.brush->anchor().cell, view.brush->tool().symbol);
    }
    // A page draws the cursor itself, at the focus.
    if (const Cell under = grid.at(grid.indexOf(cursor.cell)); !view.isGraphical) {
        grid.put(cursor.cell,
                 {under.glyph, under.style == kFlagged ? Style::Reverse : under.style | Style::Reverse});
    }
    frame.focus = cursor.cell - grid.window().corner;
}

std::vector<Line> headerOf(const EditorView& view) {
    const app::Editor& editor = *view.visitor->editor();
    const game::Draft& draft = editor.draft();
    const game::Place& cursor = editor.cursor();
    const Size size = draft.area(cursor).size();
    std::vector<std::string> facts{fmt::format("Size: {}x{}", size.height, size.width)};
    if (draft.areas(cursor.level) > 1) {
        facts.insert(facts.begin(), fmt::format("Segment: {}", cursor.area));
    }
    if (draft.levels() > 1) {
        facts.insert(facts.begin(), fmt::format("Level: {}/{}", cursor.level + 1, draft.levels()));
    }
    const Span saving = savingOf(*view.visitor);
    std::vector<Line> lines;
    if (view.isGraphical) {
        std::ranges::transform(facts, std::back_inserter(lines),
                               [](const std::string& fact) { return lineOf(fact); });
        lines.push_back(lineOf("Draft: " + saving.text));
        return lines;
    }
    const std::string rest = "  " + join(facts, "  ") + "  ";
    const int room = kUsualWidth - displayWidth(rest) - displayWidth(saving.text);
    return {{{shortened(nameOfDraft(editor), room), Style::Cyan | Style::Bold}, {rest}, saving},
            verdictOf(editor, false)};
}

Line captionOfBrush(const EditorView& view) {
    const app::Editor& editor = *view.visitor->editor();
    const game::Place& cursor = editor.cursor();
    const bool isPage = view.isGraphical;
    const auto prompt = [](const char* text) { return lineOf(text, Style::Yellow); };
    switch (view.brush->pending()) {
        case Brush::Pending::Row:
            return prompt(isPage
                              ? "Tap the line's other end."
                              : "Go to the line's other end. Space draws it, x erases it, and Esc cancels.");
        case Brush::Pending::Move:
            return prompt(isPage ? "Drag it, or tap its new place."
                                 : "Carry it with the arrows. Space drops it, and Esc cancels.");
        case Brush::Pending::Join:
            return prompt(isPage
                              ? "Tap another wall, in any segment."
                              : "Go to another wall, in any segment. Space joins the two, and Esc cancels.");
        case Brush::Pending::Nothing: break;
    }
    if (const std::optional<Refusal>& trouble = editor.trouble()) {
        return lineOf(problemOf(*trouble), Style::Red | Style::Bold);
    }
    if (!editor.draft().hasItem(cursor.level) && view.brush->tool().tag == game::Tool::kItem) {
        return prompt(isPage
                          ? "Tap or drag to draw. The buttons choose what."
                          : "Move with the arrows. Space places an item, and a digit chooses another thing.");
    }
    const std::string there = editor.draft().describe(cursor);
    const std::array mirrors{"", "  Mirror: left and right", "  Mirror: both ways"};
    return {{fmt::format("At {} {}{}{}", cursor.cell.y, cursor.cell.x, there.empty() ? "" : ": ", there),
             Style::Dim},
            {mirrors.at(static_cast<std::size_t>(view.brush->mirror())), Style::Yellow}};
}

Line toolLine(const EditorView& view) {
    const app::Editor& editor = *view.visitor->editor();
    Line line;
    const auto add = [&line](char key, std::string_view label, bool isChosen) {
        addKeyHint(line, {key}, label, isChosen ? Style::Green : Style::Plain);
        line.back().style = isChosen ? Style::Green | Style::Reverse : Style::Plain;
    };
    const Brush::Mode mode = view.brush->mode();
    for (char key = '1'; const game::Tool& tool : editor.draft().tools()) {
        add(key++, tool.name, mode == Brush::Mode::Place && tool.tag == view.brush->tool().tag);
    }
    add('x', "erase", mode == Brush::Mode::Erase);
    add('m', "move", mode == Brush::Mode::Move);
    add('l', "line", view.brush->pending() == Brush::Pending::Row);
    if (editor.draft().areas(editor.cursor().level) > 1) {
        addKeyHint(line, "]", "next segment");
    } else if (editor.draft().budget(editor.cursor().level)) {
        addKeyHint(line, "g", "add segment");
    }
    return line;
}

Line editorKeys(const EditorView& view) {
    const app::Editor& editor = *view.visitor->editor();
    Line line;
    if (!view.isGraphical) {
        addKeyHint(line, "Space", "place");
    }
    addKeyHint(line, "u", "undo");
    addKeyHint(line, "r", "route");
    if (editor.draft().budget(editor.cursor().level)) {
        addKeyHint(line, "b", "budget");
    }
    addKeyHint(line, "p", "play");
    if (editor.file() != nullptr) {
        addKeyHint(line, "S", "save");
    } else if (view.visitor->offers(app::Publish::kAvailable)) {
        addKeyHint(line, "P", "publish");
    }
    if (!view.isGraphical) {
        addKeyHint(line, "?", "all keys");
    }
    addKeyHint(line, "Esc", view.brush->pending() == Brush::Pending::Nothing ? "menu" : "cancel");
    return line;
}

}  // namespace

void drawEditor(Frame& frame, const FooterArea& footer, const EditorView& view) {
    const app::Editor& editor = *view.visitor->editor();
    frame.header = headerOf(view);
    frame.body.clear();
    drawMap(frame, view);
    footer.draw(frame, captionOfBrush(view), editorKeys(view), footer.chat.empty() ? 0 : 1);
    if (footer.confirmation) {
        return;
    }
    frame.footer.insert(frame.footer.begin() + 1, toolLine(view));
    std::vector<Line> above;
    if (view.isGraphical) {
        above.push_back(verdictOf(editor, true));
    }
    if (view.overlay != Overlay::None) {
        std::ranges::move(
            view.overlay == Overlay::Route ? routeWordsOf(editor) : fairnessOf(editor, view.isGraphical),
            std::back_inserter(above));
    }
    frame.footer.insert(frame.footer.begin(), above.begin(), above.end());
}

std::vector<game::LegendEntry> editorLegendOf(const game::Draft& draft) {
    std::vector<game::LegendEntry> legend = draft.legend();
    for (const game::LegendEntry& entry : draft.legend()) {
        // A start may have any glyph, an item's too.
        if (entry.shape.find("player") == std::string_view::npos) {
            legend.push_back({{entry.symbol.glyph, kFlagged}, entry.shape});
        }
    }
    legend.push_back({kRouteStep, "best step"});
    return legend;
}

}  // namespace warren::ui
