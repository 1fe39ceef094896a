#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "common/key.hpp"
#include "server/ui/screen/preview.hpp"

namespace warren::ui {

/// Text and choices. It is made anew for each key and each frame, so that it never shows what is no longer
/// so.
class Menu {
public:
    using Choice = std::function<void()>;
    /// Which choice the player is on; where there are none, which row. Nothing until they move.
    using Cursor = std::optional<int>;

    struct Row {
        Line line;
        /// Null for text.
        Choice choice;
        /// May be null.
        std::function<Preview()> preview = nullptr;
    };
    /// Rows that may be thousands, and so are made only as they come into view.
    struct List {
        int size = 0;
        /// Which of them are choices, in order.
        std::span<const int> choiceRows;
        std::function<Row(int)> rowAt;
    };

    explicit Menu(std::string title) : title_{std::move(title)} {}

    /// Stays in view, under the title.
    void pin(std::vector<Line> lines) { pinned_ = std::move(lines); }
    void addText(Line line);
    void addText(const std::vector<Line>& lines);
    void addChoice(std::string label, Choice choice, std::function<Preview()> preview = nullptr);
    void addShortcut(Key key, Choice choice) { shortcuts_[key] = std::move(choice); }
    /// The cursor starts on the next choice that is added, or that many after it.
    void startHere(int choicesLater = 0) { start_ = static_cast<int>(choiceRows_.size()) + choicesLater; }
    /// It comes after all the other rows.
    void setList(List list) { list_ = std::move(list); }

    /// Shown only where there is room for all of it. Its style must have `Style::Aside`.
    void setAside(std::vector<Line> lines) { aside_ = std::move(lines); }

    /// It shows others' doings that nobody announces, and so is redrawn now and then.
    void markLive() { live_ = true; }
    [[nodiscard]] bool isLive() const { return live_; }
    /// Without the title and what is pinned.
    [[nodiscard]] std::size_t height() const { return static_cast<std::size_t>(rowCount()); }

    /// Keeps the cursor on the choice with that label, if rows have come or gone above it.
    void follow(std::string_view label, Cursor& cursor) const;

    /// Whether `press` does anything with that key.
    [[nodiscard]] bool takes(Key key) const;
    /// Moves the cursor, or returns what the key chose.
    [[nodiscard]] Choice press(Key key, Cursor& cursor) const;
    /// For a row of the frame that was drawn with that cursor, which it moves there. Returns what the tap
    /// chose: null at an edge, which only brings more rows into view, and nothing if no choice has that label
    /// now.
    [[nodiscard]] std::optional<Choice> tap(int row, std::string_view label, Cursor& cursor) const;
    /// Of the row under the cursor.
    [[nodiscard]] std::optional<Preview> previewAt(Cursor cursor) const;
    /// All but the footer. `preview` is an aside, and may be empty.
    void draw(Frame& frame, Cursor cursor, std::vector<Line> preview) const;
    /// The start of the footer's line of keys.
    [[nodiscard]] Line keys() const;

private:
    [[nodiscard]] int rowCount() const { return static_cast<int>(rows_.size()) + list_.size; }
    [[nodiscard]] int choiceCount() const {
        return static_cast<int>(choiceRows_.size() + list_.choiceRows.size());
    }
    [[nodiscard]] Row rowAt(int index) const;

    [[nodiscard]] int positionOf(Cursor cursor) const;
    [[nodiscard]] int rowOf(Cursor cursor) const;
    /// The first row that a frame holds, and the one after its last.
    [[nodiscard]] std::pair<int, int> windowAt(Cursor cursor) const;
    [[nodiscard]] bool isEdge(int row, std::pair<int, int> window) const;
    /// On the first choice from that row on.
    [[nodiscard]] Cursor cursorAt(int row) const;

    std::string title_;
    std::vector<Line> pinned_;
    std::vector<Line> aside_;
    std::vector<Row> rows_;
    std::vector<int> choiceRows_;
    std::map<Key, Choice> shortcuts_;
    List list_;
    int start_ = 0;
    bool live_ = false;
};

}  // namespace warren::ui
