#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "server/app/commands.hpp"
#include "server/ui/line_editor.hpp"

namespace warren::ui {

/// A line being typed, which will become a command.
struct Question {
    std::string label;
    std::function<app::Command(std::string)> makeCommand;
    LineEditor answer{};
};

/// The bottom of every screen: a caption, a line of keys, and the last rows of chat and news.
struct FooterArea {
    /// Stands in for the caption until the next key.
    Line message;
    /// Stands in for the keys.
    std::shared_ptr<Question> question;
    std::vector<Line> chat;

    void addChat(std::string_view text, Style style);
    /// As many as a terminal of the usual height has to spare under that frame, and at least one.
    [[nodiscard]] static std::size_t chatRowsUnder(const Frame& frame);
    /// Takes exactly `chatRows` for chat, so that the screen above does not jump.
    void draw(Frame& frame, const Line& caption, const Line& keys, std::size_t chatRows) const;
};

}  // namespace warren::ui
