#include "server/game/portals/write.hpp"

#include <fmt/core.h>

namespace warren::game::portals {
namespace {

std::string levelText(const Level& level) {
    std::string segments;
    std::string contents;
    std::string portals;
    for (int id = 0; id < std::ssize(level.segments); ++id) {
        const MapSegment& segment = level.segment(id);
        segments += fmt::format("M {} {}\n", segment.size.height, segment.size.width);
        for (const Building& building : segment.buildings.touching(segment.floor())) {
            contents += fmt::format("B {} {} {}\n", id, building.corner.y, building.corner.x);
        }
        for (const auto& item : segment.items) {
            contents += fmt::format("I {} {} {}\n", id, item.where.y, item.where.x);
        }
        for (const Direction side : kDirections) {
            // Both ends hold the portal, and the first writes it.
            const std::optional<Wall>& far = segment.portal(side);
            if (far && std::pair{id, side} < std::pair{far->segment, far->side}) {
                portals += fmt::format("P {} {} {} {}\n", id, nameOf(side), far->segment, nameOf(far->side));
            }
        }
    }
    const Pose& start = level.start;
    return fmt::format("{}{}\n{} {}\n{}\n{}{}{}N {}\n", headingText(level.heading), start.segment,
                       start.position.y, start.position.x, nameOf(start.facing), segments, contents, portals,
                       level.moves);
}

}  // namespace

Files filesOf(const Campaign& campaign, const Heading& heading) {
    Files files;
    std::map<const Level*, std::string> paths;
    std::string list = fmt::format("{}{} {}\n{}\n", headingText(heading), campaign.viewport.height,
                                   campaign.viewport.width, campaign.levels.size());
    for (const auto& level : campaign.levels) {
        const auto [entry, isNew] =
            paths.try_emplace(level.get(), fmt::format("level{}.txt", paths.size() + 1));
        if (isNew) {
            files[entry->second] = levelText(*level);
        }
        list += entry->second + '\n';
    }
    files[std::string{kEntryFile}] = list;
    return files;
}

}  // namespace warren::game::portals
