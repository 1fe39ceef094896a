#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/grid.hpp"
#include "server/game/buildings.hpp"
#include "server/game/heading.hpp"
#include "server/game/point_map.hpp"

namespace warren::game::orbs {

/// What lies on one cell. A file may put more than one thing there.
struct Things {
    bool item = false;
    bool orb = false;
    bool enemy = false;
    int itemLine = 0;
};

/// A board as it begins.
struct Picture {
    Grid grid;
    /// The index in the grid of each of the board's things. A frame may have to blank them all, and these are
    /// a quarter as much to read as the things.
    std::vector<std::uint32_t> cells;
};

/// A board as its file gives it.
struct Board {
    Size size;
    /// Left, right, up, down, quit.
    std::array<char, 5> keys{'a', 'd', 'w', 's', 'q'};
    char icon = 'A';
    char poweredIcon = 'B';
    Point start;
    Buildings buildings;
    PointMap<Things> things;
    int itemCount = 0;
    Heading heading;
    /// Where the players of versus begin. On a crowded board they take long to find, so the game does it
    /// once.
    std::vector<Point> versusStarts;
    /// Only for a crowded board, which is far quicker to copy than to draw.
    std::optional<Picture> picture;
    // Where to report what the solver finds.
    std::string path;
    int startLine = 0;

    [[nodiscard]] bool isOpen(Point cell) const {
        return Rect{{}, size}.contains(cell) && !buildings.cover(cell);
    }
};

}  // namespace warren::game::orbs
