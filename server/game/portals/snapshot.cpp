#include "server/game/portals/snapshot.hpp"

namespace warren::game::portals {
namespace {

// Goes through each segment's `countIn(segment)` entries. `describe` returns false for one that is left out.
FactList listBySegment(std::string_view name, const Level& level, auto countIn, auto describe) {
    return {name, [level = &level, countIn, describe = std::move(describe), id = 0,
                   next = std::size_t{0}](Facts& row) mutable {
                for (; id < std::ssize(level->segments); ++id, next = 0) {
                    while (next < countIn(level->segment(id))) {
                        if (describe(id, level->segment(id), next++, row)) {
                            return true;
                        }
                    }
                }
                return false;
            }};
}

FactList segmentsOf(const Level& level) {
    return listBySegment(
        "segments", level, [](const MapSegment& /*segment*/) { return std::size_t{1}; },
        [](int id, const MapSegment& segment, std::size_t /*index*/, Facts& row) {
            row = {{"segment", id}, {"height", segment.size.height}, {"width", segment.size.width}};
            return true;
        });
}

FactList buildingsOf(const Level& level) {
    return listBySegment(
        "buildings", level, [](const MapSegment& segment) { return segment.buildings.corners().size(); },
        [](int id, const MapSegment& segment, std::size_t index, Facts& row) {
            const Point corner = segment.buildings.corners()[index].where;
            row = {{"segment", id},
                   {"y", corner.y},
                   {"x", corner.x},
                   {"height", kBuildingSize.height},
                   {"width", kBuildingSize.width}};
            return true;
        });
}

// Each end by itself, with where a step into it lands.
FactList portalsOf(const Level& level) {
    return listBySegment(
        "portals", level, [](const MapSegment& /*segment*/) { return kDirections.size(); },
        [level = &level](int id, const MapSegment& segment, std::size_t index, Facts& row) {
            const Direction side = kDirections.at(index);
            const std::optional<Wall>& far = segment.portal(side);
            if (!far) {
                return false;
            }
            const Point cell = segment.portalCell(side);
            const Point landing = level->segment(far->segment).doorstep(far->side);
            row = {{"segment", id},
                   {"wall", nameOf(side)},
                   {"y", cell.y},
                   {"x", cell.x},
                   {"to_segment", far->segment},
                   {"to_y", landing.y},
                   {"to_x", landing.x},
                   {"to_facing", nameOf(opposite(far->side))}};
            return true;
        });
}

}  // namespace

Snapshot layoutOf(const Level& level) {
    return {{{"moves_allowed", level.moves}}, {segmentsOf(level), buildingsOf(level), portalsOf(level)}};
}

Snapshot snapshotOf(const Attempt& attempt) {
    Snapshot snapshot{{{"moves_left", attempt.movesLeft()}, {"items_left", attempt.itemsLeft()}}, {}};
    snapshot.lists.push_back(listBySegment(
        "items", attempt.level(), [](const MapSegment& segment) { return segment.items.size(); },
        [attempt](int id, const MapSegment& segment, std::size_t index, Facts& row) {
            const auto& [where, item] = segment.items[index];
            row = {{"segment", id}, {"y", where.y}, {"x", where.x}};
            return !attempt.isTaken(item);
        }));
    return snapshot;
}

}  // namespace warren::game::portals
