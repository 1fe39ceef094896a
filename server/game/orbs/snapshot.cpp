#include "server/game/orbs/snapshot.hpp"

#include <memory>

namespace warren::game::orbs {
namespace {

FactList listOf(std::string_view name, const std::shared_ptr<const Field>& field, bool Things::* isThere) {
    return {name, [field, isThere, next = std::size_t{0}](Facts& row) mutable {
                const PointMap<Things>& things = field->board().things;
                while (next < things.size() && (!(things[next].value.*isThere) || field->isCleared(next))) {
                    ++next;
                }
                if (next == things.size()) {
                    return false;
                }
                const Point where = things[next++].where;
                row = {{"y", where.y}, {"x", where.x}};
                return true;
            }};
}

}  // namespace

Snapshot layoutOf(const Board& board) {
    const auto nextBuilding = [corners = &board.buildings.corners(),
                               next = std::size_t{0}](Facts& row) mutable {
        if (next == corners->size()) {
            return false;
        }
        const Point corner = (*corners)[next++].where;
        row = {{"y", corner.y},
               {"x", corner.x},
               {"height", kBuildingSize.height},
               {"width", kBuildingSize.width}};
        return true;
    };
    return {{{"height", board.size.height}, {"width", board.size.width}}, {{"buildings", nextBuilding}}};
}

Snapshot snapshotOf(const Field& field) {
    const auto copy = std::make_shared<const Field>(field);
    Snapshot snapshot{{{"items_left", field.itemsLeft()}}, {}};
    snapshot.lists.reserve(3);
    snapshot.lists.push_back(listOf("items", copy, &Things::item));
    snapshot.lists.push_back(listOf("orbs", copy, &Things::orb));
    snapshot.lists.push_back(listOf("enemies", copy, &Things::enemy));
    return snapshot;
}

}  // namespace warren::game::orbs
