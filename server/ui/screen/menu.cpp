#include "server/ui/screen/menu.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

constexpr int kPageRows = 10;

void styleChoice(Line& line, bool isCurrent, int width) {
    const std::string padding = padded("", width - displayWidth(plainText(line)));
    if (line.size() == 1) {
        line.front().text += padding;
    } else if (!padding.empty()) {
        line.push_back({padding});
    }
    line.front().text.insert(0, isCurrent ? "> " : "  ");
    line.front().role = Role::Choice;
    for (Span& span : line) {
        span.style = isCurrent ? span.style | Style::Reverse : span.style;
    }
}

}  // namespace

void Menu::addText(Line line) {
    rows_.push_back({std::move(line), nullptr});
}

void Menu::addText(const std::vector<Line>& lines) {
    for (const Line& line : lines) {
        addText(line);
    }
}

void Menu::addChoice(std::string label, Choice choice, std::function<Preview()> preview) {
    choiceRows_.push_back(static_cast<int>(rows_.size()));
    rows_.push_back({lineOf(std::move(label)), std::move(choice), std::move(preview)});
}

void Menu::follow(std::string_view label, Cursor& cursor) const {
    const auto found = std::ranges::find(
        choiceRows_, label, [this](int row) { return plainText(rows_[static_cast<std::size_t>(row)].line); });
    if (cursor && found != choiceRows_.end()) {
        cursor = static_cast<int>(found - choiceRows_.begin());
    }
}

bool Menu::takes(Key key) const {
    constexpr std::array kMoving{Key::Up,  Key::Down,  Key::PageUp, Key::PageDown, Key::Home,
                                 Key::End, keyOf('w'), keyOf('k'),  keyOf('s'),    keyOf('j')};
    return std::ranges::count(kMoving, key) > 0 || shortcuts_.contains(key) ||
           ((key == Key::Enter || key == Key::Space) && choiceCount() > 0);
}

Menu::Choice Menu::press(Key key, Cursor& cursor) const {
    const auto isOneOf = [key](Key named, std::string_view characters) {
        return key == named ||
               std::ranges::any_of(characters, [key](char other) { return key == keyOf(other); });
    };
    const auto move = [&](int steps) { cursor = positionOf(positionOf(cursor) + steps); };
    const int step = choiceCount() == 0 ? kPageRows : 1;
    if (isOneOf(Key::Up, "wk")) {
        move(-step);
    } else if (isOneOf(Key::Down, "sj")) {
        move(step);
    } else if (key == Key::PageUp || key == Key::PageDown) {
        move(key == Key::PageUp ? -kPageRows : kPageRows);
    } else if (key == Key::Home || key == Key::End) {
        move(rowCount() * (key == Key::Home ? -1 : 1));
    } else if (isOneOf(Key::Enter, " ") && choiceCount() > 0) {
        return rowAt(rowOf(cursor)).choice;
    }
    return shortcuts_.contains(key) ? shortcuts_.at(key) : nullptr;
}

std::optional<Menu::Choice> Menu::tap(int row, std::string_view label, Cursor& cursor) const {
    const auto [first, end] = windowAt(cursor);
    if (isEdge(first + row, {first, end})) {
        cursor = cursorAt(first + row);
        return Choice{};
    }
    // From the tapped row on and round, since two rows may read the same.
    for (int tried = 0; tried < end - first; ++tried) {
        const int index = first + ((row + tried) % (end - first));
        if (Row found = rowAt(index); found.choice && trim(plainText(found.line)) == label) {
            cursor = cursorAt(index);
            return std::move(found.choice);
        }
    }
    return std::nullopt;
}

std::optional<Preview> Menu::previewAt(Cursor cursor) const {
    const Row row = choiceCount() > 0 ? rowAt(rowOf(cursor)) : Row{};
    return row.preview ? std::optional{row.preview()} : std::nullopt;
}

void Menu::draw(Frame& frame, Cursor cursor, std::vector<Line> preview) const {
    frame.header = {lineOf(title_, Style::Cyan | Style::Bold)};
    frame.header.insert(frame.header.end(), pinned_.begin(), pinned_.end());
    frame.header.emplace_back();
    frame.grid.reset({});
    const auto [first, end] = windowAt(cursor);
    frame.focus = {rowOf(cursor) - first, 0};

    std::vector<Row> shown;
    int width = 0;
    for (int index = first; index < end; ++index) {
        const Row& row = shown.emplace_back(rowAt(index));
        width = std::max(width, row.choice ? displayWidth(plainText(row.line)) : 0);
    }
    frame.body.clear();
    for (Row& row : shown) {
        const int index = first + static_cast<int>(frame.body.size());
        if (row.choice) {
            // With rows of one width, a preview stays in its place.
            const bool isCurrent = std::ssize(frame.body) == frame.focus.y;
            styleChoice(row.line, isCurrent, isCurrent || !preview.empty() ? width + 1 : 0);
        }
        frame.body.push_back(std::move(row.line));
        if (isEdge(index, {first, end}) && !frame.body.back().empty()) {
            frame.body.back().front().role = Role::Edge;
        }
    }
    frame.body.insert(frame.body.end(), aside_.begin(), aside_.end());
    std::ranges::move(preview, std::back_inserter(frame.body));
}

Line Menu::keys() const {
    Line line;
    addKeyHint(line, "Up/Down or w/s", choiceCount() == 0 ? "scroll" : "move");
    if (choiceCount() > 0) {
        addKeyHint(line, "Enter", "choose");
    }
    return line;
}

Menu::Row Menu::rowAt(int index) const {
    const auto fixed = static_cast<int>(rows_.size());
    return index < fixed ? rows_[static_cast<std::size_t>(index)] : list_.rowAt(index - fixed);
}

int Menu::positionOf(Cursor cursor) const {
    return std::max(0,
                    std::min(cursor.value_or(start_), (choiceCount() == 0 ? rowCount() : choiceCount()) - 1));
}

int Menu::rowOf(Cursor cursor) const {
    if (choiceCount() == 0) {
        return positionOf(cursor);
    }
    const auto choice = static_cast<std::size_t>(positionOf(cursor));
    return choice < choiceRows_.size()
               ? choiceRows_[choice]
               : static_cast<int>(rows_.size()) + list_.choiceRows[choice - choiceRows_.size()];
}

// Enough rows for a tall terminal. The window moves in steps, so that most keys change only two of them.
std::pair<int, int> Menu::windowAt(Cursor cursor) const {
    constexpr int kWindowStep = 20;
    constexpr int kWindowRows = 120;
    const int first =
        std::max(0, std::min(((rowOf(cursor) / kWindowStep) - 2) * kWindowStep, rowCount() - kWindowRows));
    return {first, std::min(first + kWindowRows, rowCount())};
}

bool Menu::isEdge(int row, std::pair<int, int> window) const {
    return (row == window.first && row > 0) || (row + 1 == window.second && window.second < rowCount());
}

Menu::Cursor Menu::cursorAt(int row) const {
    const auto before = [](std::span<const int> rows, int end) {
        return static_cast<int>(std::ranges::lower_bound(rows, end) - rows.begin());
    };
    return choiceCount() == 0
               ? row
               : before(choiceRows_, row) + before(list_.choiceRows, row - static_cast<int>(rows_.size()));
}

}  // namespace warren::ui
