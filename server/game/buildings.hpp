#pragma once

#include <vector>

#include "common/grid.hpp"
#include "server/game/point_map.hpp"

namespace warren::game {

constexpr Size kBuildingSize{4, 6};

struct Building {
    Point corner;
    /// The line of its file. Where buildings overlap, the later one is drawn on top.
    int line = 0;
};

/// The buildings of one map.
class Buildings {
public:
    Buildings() = default;
    explicit Buildings(const std::vector<Building>& buildings);

    [[nodiscard]] bool cover(Point cell) const;
    /// Those that have a cell in `area`, in the order of their file.
    [[nodiscard]] std::vector<Building> touching(Rect area) const;
    void draw(Grid& grid, char wallGlyph) const;

private:
    PointMap<int> lineByCorner_;
};

}  // namespace warren::game
