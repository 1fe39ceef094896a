#include "server/game/portals/chart.hpp"

#include <fmt/core.h>

#include <map>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/chart.hpp"
#include "server/game/portals/draw.hpp"

namespace warren::game::portals {
namespace {

std::string pictureOf(const Level& level, int id, const Attempt& attempt) {
    const MapSegment& segment = level.segment(id);
    if (segment.size.height <= kLongestGridSide && segment.size.width <= kLongestGridSide) {
        Grid grid;
        grid.reset({{}, segment.size});
        drawSegment(grid, id, attempt, level.start);
        return withRulers(grid);
    }
    std::string text = fmt::format("  not drawn, since a side is over {}\n", kLongestGridSide);
    for (const auto& item : segment.items) {
        text += fmt::format("  item at {} {}\n", item.where.y, item.where.x);
    }
    for (const Building& building : segment.buildings.touching(segment.floor())) {
        text += fmt::format("  building at {} {}\n", building.corner.y, building.corner.x);
    }
    return text;
}

std::string portalsOf(const Level& level, int id) {
    std::string text;
    const MapSegment& segment = level.segment(id);
    for (const Direction side : kDirections) {
        if (const std::optional<Wall>& far = segment.portal(side)) {
            const Point cell = segment.portalCell(side);
            const Point landing = level.segment(far->segment).doorstep(far->side);
            text += fmt::format(
                "  @ {} ({} {}) -> segment {} {}, landing on {} {}{}\n", nameOf(side), cell.y, cell.x,
                far->segment, nameOf(far->side), landing.y, landing.x,
                stepFrom(level, {id, segment.doorstep(side), side}) ? "" : ", which is built over");
        }
    }
    return text;
}

}  // namespace

void chartCampaign(const Campaign& campaign, const TextWriter& write) {
    std::map<const Level*, int> numbers;
    int number = 0;
    for (const auto& level : campaign.levels) {
        const auto [first, isNew] = numbers.try_emplace(level.get(), ++number);
        if (!isNew) {
            write(fmt::format("Level {}: the same as level {}\n\n", number, first->second));
            continue;
        }
        write(fmt::format("Level {}: {}\n{}, {}; the start is in segment {} at {} {}\n\n", number,
                          printable(level->path), counted(level->itemCount, "item"),
                          counted(level->moves, "move"), level->start.segment, level->start.position.y,
                          level->start.position.x));
        const Attempt attempt{*level};
        for (int id = 0; id < std::ssize(level->segments); ++id) {
            const Size size = level->segment(id).size;
            write(fmt::format("Segment {}, {} by {}\n{}{}\n", id, size.height, size.width,
                              pictureOf(*level, id, attempt), portalsOf(*level, id)));
        }
    }
}

}  // namespace warren::game::portals
