#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "common/key.hpp"

namespace warren::session {

/// A page of text and choices. Up and Down move among the choices, or scroll where there are none.
class Menu {
public:
    using Choice = std::function<void()>;

    /// `escapeLabel` says what Esc does here.
    Menu(std::string title, std::string escapeLabel);

    void addText(Line line);
    void addChoice(std::string label, Choice choice);

    /// What the key chose, if anything. The caller runs it, since it may well destroy this menu.
    [[nodiscard]] Choice press(Key key);
    void draw(Frame& frame, const Line& message) const;

private:
    struct Row {
        Line line;
        Choice choice;
    };

    void move(int steps);

    std::string title_;
    std::string escapeLabel_;
    std::vector<Row> rows_;
    std::vector<int> choiceRows_;
    /// Which choice, or without any, which row.
    int cursor_ = 0;
};

}  // namespace warren::session
