#include "server/game/buildings.hpp"

namespace warren::game {
namespace {

constexpr int kTileSide = Grid::kTileSide;

// Rounds down, since a window may start before the map does.
Point tileOf(Point cell) {
    const auto part = [](int place) { return (place < 0 ? place - kTileSide + 1 : place) / kTileSide; };
    return {part(cell.y), part(cell.x)};
}

Point cornerOf(Point tile) {
    return {tile.y * kTileSide, tile.x * kTileSide};
}

Rect tilesTouching(Rect area) {
    const Point first = tileOf(area.corner);
    const Point last = tileOf({area.bottom() - 1, area.right() - 1});
    return {first, {last.y - first.y + 1, last.x - first.x + 1}};
}

std::uint64_t bitsOf(Rect area, Point tile) {
    const Rect inside = Rect{area.corner - cornerOf(tile), area.size}.overlap({{}, {kTileSide, kTileSide}});
    std::uint64_t bits = 0;
    for (int y = inside.corner.y; y < inside.bottom() && inside.size.width > 0; ++y) {
        bits |= ((std::uint64_t{1} << inside.size.width) - 1) << ((y * kTileSide) + inside.corner.x);
    }
    return bits;
}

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

    std::vector<PointMap<Tile>::Entry> pieces;
    for (const Building& building : buildings) {
        const Rect tiles = tilesTouching({building.corner, kBuildingSize});
        for (Point tile = tiles.corner; tile.y < tiles.bottom(); ++tile.y) {
            for (tile.x = tiles.corner.x; tile.x < tiles.right(); ++tile.x) {
                pieces.push_back({tile,
                                  {bitsOf({building.corner, kBuildingSize}, tile),
                                   bitsOf({building.corner + kDoorway.corner, kDoorway.size}, tile)}});
            }
        }
    }
    tiles_ = {std::move(pieces), [](Tile& kept, Tile later) {
                  kept = {kept.covered | later.covered, (kept.doors & ~later.covered) | later.doors};
              }};
}

bool Buildings::cover(Point cell) const {
    const Point tile = tileOf(cell);
    const Point inside = cell - cornerOf(tile);
    const std::optional<std::size_t> index = tiles_.find(tile);
    return index && ((tiles_[*index].value.covered >> ((inside.y * kTileSide) + inside.x)) & 1U) != 0;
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
    tiles_.forEachIn(tilesTouching(grid.window()), [&](std::size_t index) {
        const auto& [tile, bits] = tiles_[index];
        grid.fillTile(cornerOf(tile), bits.covered & ~bits.doors, {wallGlyph, Style::Plain});
        grid.fillTile(cornerOf(tile), bits.doors, kDoor);
    });
}

}  // namespace warren::game
