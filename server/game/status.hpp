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

}  // namespace warren::game
