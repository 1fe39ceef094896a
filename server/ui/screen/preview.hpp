#pragma once

#include <string>
#include <vector>

#include "common/frame.hpp"
#include "server/game/game.hpp"

namespace warren::ui {

/// What a menu shows beside the row under its cursor.
struct Preview {
    std::string title;
    /// Short enough to stand beside a menu in 80 columns.
    std::vector<Line> text;
    /// Its start is drawn. May be null.
    const game::Game* game = nullptr;
};

/// As the last rows of a frame's body. A terminal is given several sizes, and shows the largest that fits.
[[nodiscard]] std::vector<Line> asideOf(const Preview& preview, bool isGraphical);

/// Makes the rows one size of an aside, after any that `body` has.
void addAside(std::vector<Line>& body, std::vector<Line> rows);

}  // namespace warren::ui
