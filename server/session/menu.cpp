#include "server/session/menu.hpp"

#include <algorithm>

#include "common/unicode.hpp"
#include "server/session/help.hpp"

namespace warren::session {
namespace {

constexpr int kPage = 10;

}  // namespace

Menu::Menu(std::string title, std::string escapeLabel)
    : title_{std::move(title)}, escapeLabel_{std::move(escapeLabel)} {}

void Menu::addText(Line line) {
    rows_.push_back({std::move(line), nullptr});
}

void Menu::addChoice(std::string label, Choice choice) {
    choiceRows_.push_back(static_cast<int>(rows_.size()));
    rows_.push_back({lineOf(std::move(label)), std::move(choice)});
}

Menu::Choice Menu::press(Key key) {
    const auto isOneOf = [key](Key named, std::string_view characters) {
        return key == named ||
               std::ranges::any_of(characters, [key](char other) { return key == keyOf(other); });
    };
    if (isOneOf(Key::Up, "wk")) {
        move(-1);
    } else if (isOneOf(Key::Down, "sj")) {
        move(1);
    } else if (key == Key::PageUp || key == Key::PageDown) {
        move(key == Key::PageUp ? -kPage : kPage);
    } else if (key == Key::Home || key == Key::End) {
        move(static_cast<int>(rows_.size()) * (key == Key::Home ? -1 : 1));
    } else if (isOneOf(Key::Enter, " ") && !choiceRows_.empty()) {
        return rows_[static_cast<std::size_t>(choiceRows_[static_cast<std::size_t>(cursor_)])].choice;
    }
    return nullptr;
}

void Menu::move(int steps) {
    const auto count = static_cast<int>(choiceRows_.empty() ? rows_.size() : choiceRows_.size());
    cursor_ = std::max(0, std::min(cursor_ + steps, count - 1));
}

void Menu::draw(Frame& frame, const Line& message) const {
    frame.header = {lineOf(title_, Style::Cyan | Style::Bold), {}};
    frame.grid.reset({});
    frame.focus = {choiceRows_.empty() ? cursor_ : choiceRows_[static_cast<std::size_t>(cursor_)], 0};

    int width = 0;
    for (const Row& row : rows_) {
        width = std::max(width, row.choice ? displayWidth(plainText(row.line)) : 0);
    }
    frame.body.clear();
    for (const Row& row : rows_) {
        if (!row.choice) {
            frame.body.push_back(row.line);
        } else if (std::ssize(frame.body) == frame.focus.y) {
            frame.body.push_back(lineOf("> " + padded(plainText(row.line), width + 1), Style::Reverse));
        } else {
            frame.body.push_back(lineOf("  " + plainText(row.line)));
        }
    }

    Line keys;
    if (!choiceRows_.empty()) {
        addKeyHint(keys, "Up/Down or w/s", "move");
        addKeyHint(keys, "Enter", "choose");
    }
    addKeyHint(keys, "Esc or q", escapeLabel_);
    frame.footer = {message, keys};
}

}  // namespace warren::session
