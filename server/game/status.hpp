#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "common/frame.hpp"

namespace warren::game {

struct StatusLine {
    std::string_view label;
    int value = 0;
    Style style = Style::Plain;
};

/// Makes the frame's header "Label: value" lines. It runs for every key, so it reuses their memory.
inline void drawStatus(Frame& frame, std::initializer_list<StatusLine> statusLines) {
    frame.header.resize(statusLines.size());
    auto line = frame.header.begin();
    for (const StatusLine& status : statusLines) {
        line->resize(1);
        line->front().text.assign(status.label).append(": ").append(std::to_string(status.value));
        line->front().style = status.style;
        line->front().role = Role::Text;
        ++line;
    }
}

/// Gives the header's line of that label another value, if there is one.
inline void setStatus(Frame& frame, const StatusLine& status) {
    for (Line& line : frame.header) {
        if (std::string& text = line.front().text; text.starts_with(status.label)) {
            text.assign(status.label).append(": ").append(std::to_string(status.value));
        }
    }
}

}  // namespace warren::game
