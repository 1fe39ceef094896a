#include "server/game/buildings.hpp"

namespace warren::game {
namespace {

constexpr Rect kDoor{{2, 2}, {2, 2}};

// Where the corner of a building must be for it to touch `area`.
Rect cornersTouching(Rect area) {
    const Point reach{kBuildingSize.height - 1, kBuildingSize.width - 1};
    return {area.corner - reach, {area.size.height + reach.y, area.size.width + reach.x}};
}

}  // namespace

Buildings::Buildings(const std::vector<Building>& buildings) {
    std::vector<PointMap<int>::Entry> entries;
    entries.reserve(buildings.size());
    for (const Building& building : buildings) {
        entries.push_back({building.corner, building.line});
    }
    lineByCorner_ = {std::move(entries), [](int& kept, int later) { kept = later; }};
}

bool Buildings::cover(Point cell) const {
    bool covered = false;
    lineByCorner_.forEachIn(cornersTouching({cell, {1, 1}}), [&](std::size_t) { covered = true; });
    return covered;
}

std::vector<Building> Buildings::touching(Rect area) const {
    std::vector<Building> found;
    lineByCorner_.forEachIn(cornersTouching(area), [&](std::size_t index) {
        found.push_back({lineByCorner_[index].where, lineByCorner_[index].value});
    });
    std::ranges::sort(found, {}, &Building::line);
    return found;
}

void Buildings::draw(Grid& grid, char wallGlyph) const {
    for (const Building& building : touching(grid.window())) {
        grid.fill({building.corner, kBuildingSize}, {wallGlyph, Style::Plain});
        grid.fill({building.corner + kDoor.corner, kDoor.size}, {'&', Style::Dim});
    }
}

}  // namespace warren::game
