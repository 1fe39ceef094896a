#pragma once

#include <vector>

#include <cstdint>
#include "common/grid.hpp"
#include "server/game/point_map.hpp"

namespace warren::game {

constexpr Cell kDoor{'&', Style::Dim};

constexpr Size kBuildingSize{4, 6};
/// From a building's top left cell.
constexpr Rect kDoorway{{2, 2}, {2, 2}};

struct Building {
    Point corner;
    /// The line of its file. Where buildings overlap, the later one is drawn on top.
    int line = 0;
};

/// The buildings of one map.
class Buildings {
public:
    Buildings() = default;
    /// In the order of their file.
    explicit Buildings(const std::vector<Building>& buildings);

    [[nodiscard]] bool cover(Point cell) const;
    /// Those that have a cell in `area`, in the order of their file.
    [[nodiscard]] std::vector<Building> touching(Rect area) const;
    /// Each once, with its line.
    [[nodiscard]] const PointMap<int>& corners() const { return lineByCorner_; }
    void draw(Grid& grid, char wallGlyph) const;

private:
    /// A square of 8 by 8 cells, with a bit for each, row after row.
    struct Tile {
        std::uint64_t covered = 0;
        std::uint64_t doors = 0;
    };

    PointMap<int> lineByCorner_;
    /// The buildings as they are seen, so that drawing costs no more where thousands overlap.
    PointMap<Tile> tiles_;
};

}  // namespace warren::game
