#include "server/game/orbs/generate/terrain.hpp"

#include <algorithm>
#include <cstdlib>

#include "server/game/buildings.hpp"

namespace warren::game::orbs {
namespace {

// A terminal's cells are twice as tall as they are wide, so upright walls are drawn twice as thick.
constexpr int kUprightWall = 2;
constexpr int kRoomWidth = 13;

// With more rooms, the solver seldom proves par in the time that it has.
int columnsOf(Size size) {
    return std::clamp(size.width / kRoomWidth, 2, 3);
}

bool hasTwoRows(Size size) {
    return size.height >= 11;
}

void drawBox(Sketch& sketch, Rect box) {
    sketch.fill(box, Feature::Enemy);
    sketch.fill(
        {box.corner + Point{1, kUprightWall}, {box.size.height - 2, box.size.width - (2 * kUprightWall)}},
        Feature::Floor);
}

void drawDiamond(Sketch& sketch, Point middle, int radius) {
    for (int y = -radius; y <= radius; ++y) {
        const int reach = 2 * (radius - std::abs(y));
        sketch.fill({middle + Point{y, -reach - 1}, {1, kUprightWall}}, Feature::Enemy);
        sketch.fill({middle + Point{y, reach}, {1, kUprightWall}}, Feature::Enemy);
    }
}

// Straight walls, some with a gatehouse in them that no power can pass.
void drawChambers(Sketch& sketch, Random& random) {
    const Size size = sketch.size();
    const int columns = columnsOf(size);
    for (int column = 0; column < columns; ++column) {
        const int left = size.width * column / columns;
        const int right = size.width * (column + 1) / columns;
        if (hasTwoRows(size) && !random.oneIn(5)) {
            const int y = size.middle().y + random.between(-1, 1);
            sketch.fill({{y, left}, {1, right - left}}, Feature::Enemy);
        }
        if (column > 0) {
            sketch.fill({{0, left - 1}, {size.height, kUprightWall}}, Feature::Enemy);
            const int y = random.oneIn(2) ? 0 : size.height - kBuildingSize.height;
            sketch.build({y, left - (kBuildingSize.width / 2)});
        }
    }
}

// Bands that wander from top to bottom, so that each has narrow places and wide ones.
void drawRivers(Sketch& sketch, Random& random) {
    const Size size = sketch.size();
    const int columns = columnsOf(size);
    for (int column = 1; column < columns; ++column) {
        const int course = (size.width * column / columns) - 1;
        const int breadth = random.between(2, 3);
        int drift = random.oneIn(2) ? 1 : -1;
        for (int y = 0, x = course; y < size.height; ++y, x += drift) {
            sketch.fill({{y, x}, {1, breadth}}, Feature::Enemy);
            drift = std::abs(x + drift - course) > 2 ? -drift : drift;
        }
    }
    if (hasTwoRows(size)) {
        // A tributary from one side, which ends in one of the bands.
        const int joined = random.between(columns / 2, columns - 1);
        Point cell{size.middle().y, 0};
        for (; cell.x < (size.width * joined / columns) + 1; cell.x += 3) {
            sketch.fill({cell, {1, 4}}, Feature::Enemy);
            cell.y = std::clamp(cell.y + random.between(-1, 1), 4, size.height - 5);
        }
    }
}

// Strongrooms in the open, high and low by turns.
void drawVaults(Sketch& sketch, Random& random) {
    const Size size = sketch.size();
    const int radius = hasTwoRows(size) ? 3 : 2;
    const int pitch = hasTwoRows(size) ? 11 : 12;
    const int count = (size.width - 6) / pitch;
    const bool diamonds = random.oneIn(2);
    bool high = random.oneIn(2);
    for (int i = 0; i < count; ++i, high = !high) {
        const Point middle{high ? radius + 1 : size.height - radius - 2,
                           ((size.width - ((count - 1) * pitch)) / 2) + (i * pitch)};
        if (diamonds) {
            drawDiamond(sketch, middle, radius);
        } else {
            drawBox(sketch, {middle - Point{2, 4}, {5, 9}});
        }
    }
}

// One wall within another, and a cross wall that parts the yard between them.
void drawKeep(Sketch& sketch, Random& random) {
    const Size size = sketch.size();
    const int field = random.between(8, 9);
    const int verge = hasTwoRows(size) ? 0 : 1;
    const Rect outer{{verge, field}, {size.height - (2 * verge), size.width - (2 * field)}};
    drawBox(sketch, outer);
    const int across = size.middle().x + random.between(-2, 2);
    sketch.fill({{verge, across}, {outer.size.height, kUprightWall}}, Feature::Enemy);
    if (hasTwoRows(size)) {
        const int half = random.between(5, 7);
        drawBox(sketch, {size.middle() - Point{2, half}, {5, 2 * (half + 1)}});
    }
}

}  // namespace

const std::array<Terrain, 4> kTerrains{
    {{"Chambers", drawChambers}, {"Rivers", drawRivers}, {"Vaults", drawVaults}, {"Keep", drawKeep}}};

void decorate(Sketch& sketch, Random& random) {
    const Size size = sketch.size();
    const auto anywhere = [&] {
        return Point{random.between(0, size.height - 1), random.between(0, size.width - 1)};
    };
    for (int tries = 0, left = columnsOf(size); tries < 4 * size.width && left > 0; ++tries) {
        if (const Point corner = anywhere(); sketch.hasRoomAround({corner, kBuildingSize})) {
            sketch.build(corner);
            --left;
        }
    }
    for (int tries = 0; tries < size.width / 2; ++tries) {
        // More room than it needs, so that it is not taken for part of a wall.
        if (const Point cell = anywhere(); sketch.hasRoomAround({cell - Point{0, 1}, {1, 3}})) {
            sketch.put(cell, Feature::Enemy);
        }
    }
}

}  // namespace warren::game::orbs
