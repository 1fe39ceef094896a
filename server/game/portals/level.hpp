#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/game/buildings.hpp"
#include "server/game/direction.hpp"
#include "server/game/heading.hpp"
#include "server/game/point_map.hpp"

namespace warren::game::portals {

/// One end of a portal.
struct Wall {
    int segment = 0;
    Direction side = Direction::Up;

    friend auto operator<=>(const Wall&, const Wall&) = default;
};

struct Item {
    /// Counts through the level from 0.
    std::size_t id = 0;
    int line = 0;
};

struct MapSegment {
    /// With its walls.
    Size size;
    /// Where each wall's portal leads, by `indexOf(side)`.
    std::array<std::optional<Wall>, 4> portals;
    Buildings buildings;
    PointMap<Item> items;

    /// The cells inside the walls.
    [[nodiscard]] Rect floor() const { return {{1, 1}, {size.height - 2, size.width - 2}}; }

    [[nodiscard]] const std::optional<Wall>& portal(Direction side) const {
        return portals.at(indexOf(side));
    }

    /// The cell of the wall where a portal is, or would be.
    [[nodiscard]] Point portalCell(Direction side) const {
        const Point middle = size.middle();
        const std::array<Point, 4> cells{
            {{0, middle.x}, {middle.y, size.width - 1}, {size.height - 1, middle.x}, {middle.y, 0}}};
        return cells.at(indexOf(side));
    }

    /// The cell just inside that.
    [[nodiscard]] Point doorstep(Direction side) const { return portalCell(side) - offsetOf(side); }
};

/// Where a player stands, and which way they face.
struct Pose {
    int segment = 0;
    Point position;
    Direction facing = Direction::Up;

    friend bool operator==(const Pose&, const Pose&) = default;
};

struct Level {
    std::vector<MapSegment> segments;
    /// The greatest height and the greatest width among them. The file's reader sets it.
    Size largest;
    Pose start;
    int itemCount = 0;
    int moves = 0;
    Heading heading;
    // Where to report what the solver finds.
    std::string path;
    int movesLine = 0;

    [[nodiscard]] const MapSegment& segment(int id) const { return segments[static_cast<std::size_t>(id)]; }
};

/// A whole game. A level that it lists more than once is held once.
struct Campaign {
    Size viewport;
    std::vector<std::shared_ptr<const Level>> levels;
};

}  // namespace warren::game::portals
