#include "server/game/portals/draw.hpp"

#include <algorithm>

#include "server/game/status.hpp"

namespace warren::game::portals {
namespace {

constexpr Cell kOutside{'~', Style::Blue};
constexpr Cell kTopOrBottom{'=', Style::Cyan};
constexpr Cell kSide{'|', Style::Cyan};
constexpr int kFewMoves = 5;

// It has one size for a whole level, so that the lines under it stay in place.
Rect fittedWindow(const Level& level, const Pose& pose, Size viewport) {
    const Size segment = level.segment(pose.segment).size;
    const Size size{std::min(viewport.height, level.largest.height + 2),
                    std::min(viewport.width, level.largest.width + 4)};
    const auto start = [](int player, int length, int shown) {
        return length <= shown ? (length - shown) / 2
                               : std::clamp(player - ((shown - 1) / 2), 0, length - shown);
    };
    return {{start(pose.position.y, segment.height, size.height),
             start(pose.position.x, segment.width, size.width)},
            size};
}

// A few marks say "outside" as well as a whole field of them, and leave the eye to the segment.
void drawRipples(Grid& grid) {
    constexpr int kGap = 8;
    const Rect window = grid.window();
    const auto put = grid.putter();
    for (int row = 0; row < window.size.height; row += 2) {
        for (int column = row % 4 == 0 ? 1 : 1 + (kGap / 2); column < window.size.width; column += kGap) {
            put(window.corner + Point{row, column}, kOutside);
        }
    }
}

}  // namespace

void drawWalls(Grid& grid, const MapSegment& segment) {
    const auto [height, width] = segment.size;
    grid.fill({{0, 0}, {1, width}}, kTopOrBottom);
    grid.fill({{height - 1, 0}, {1, width}}, kTopOrBottom);
    grid.fill({{1, 0}, {height - 2, 1}}, kSide);
    grid.fill({{1, width - 1}, {height - 2, 1}}, kSide);
    grid.fill(segment.floor(), {});
    for (const Direction side : kDirections) {
        if (segment.portal(side)) {
            grid.put(segment.portalCell(side), kPortal);
        }
    }
}

void drawSegment(Grid& grid, int id, const Attempt& attempt, const Pose& pose) {
    const MapSegment& segment = attempt.level().segment(id);
    drawWalls(grid, segment);
    segment.items.forEachIn(grid.window(), [&, put = grid.putter()](std::size_t index) {
        if (!attempt.isTaken(segment.items[index].value)) {
            put(segment.items[index].where, kItem);
        }
    });
    segment.buildings.draw(grid, kBuildingWall);
    if (pose.segment == id) {
        grid.put(pose.position, playerCell(pose.facing));
    }
}

void drawFrame(Frame& frame, const Journey& journey, const Pose& pose, Camera camera) {
    const Attempt& attempt = journey.attempt();
    const Size viewport = journey.campaign().viewport;
    const Style movesStyle = attempt.movesLeft() <= kFewMoves ? Style::Red | Style::Bold : Style::Plain;
    drawStatus(frame, {{"Level", static_cast<int>(journey.level()) + 1},
                       {"Items remaining", attempt.itemsLeft()},
                       {"Moves remaining", attempt.movesLeft(), movesStyle}});
    if (camera == Camera::Exact) {
        frame.grid.reset({pose.position - viewport.middle(), viewport}, kOutside);
    } else {
        frame.grid.reset(fittedWindow(attempt.level(), pose, viewport));
        drawRipples(frame.grid);
    }
    frame.focus = pose.position - frame.grid.window().corner;
    drawSegment(frame.grid, pose.segment, attempt, pose);
}

std::vector<LegendEntry> legend() {
    return {
        {playerCell(Direction::Right), "player facing right", "you, pointing the way you face"},
        {kItem, "item", "an item"},
        {kPortal, "portal", "a portal to another wall"},
        {{kBuildingWall}, "building", "a building; its door && is solid too"},
        {kOutside, "outside", "outside this part of the map"},
        {playerCell(Direction::Left), "player facing left"},
        {playerCell(Direction::Up), "player facing up"},
        {playerCell(Direction::Down), "player facing down"},
        {kDoor, "door"},
        {kTopOrBottom, "wall"},
        {kSide, "wall"},
    };
}

}  // namespace warren::game::portals
