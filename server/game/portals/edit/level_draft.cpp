#include "server/game/portals/edit/level_draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/game/file/fields.hpp"

namespace warren::game::portals {
namespace {

constexpr Size kNewSegment{7, 13};

}  // namespace

LevelDraft LevelDraft::fresh(std::string path) {
    constexpr int kPlentyOfMoves = 99;
    return {std::move(path),
            {{kNewSegment, 1, {{{3, 2}, Tool::kStart}}}},
            {},
            Direction::Right,
            kPlentyOfMoves,
            {}};
}

LevelDraft LevelDraft::of(std::string path, const Level& level, const SourceFile& file) {
    const auto tagOfLine = [](const SourceLine& line) {
        const char tag = tagOf(line.text);
        const char unlessComment = tag >= 'A' && tag <= 'Z' ? tag : FileLine::kUntagged;
        return line.isComment() ? FileLine::kComment : unlessComment;
    };
    LevelDraft draft{std::move(path),    {},          {},
                     level.start.facing, level.moves, {file, level.heading, tagOfLine}};
    for (int id = 0; id < std::ssize(level.segments); ++id) {
        const MapSegment& segment = level.segment(id);
        std::vector<Piece> pieces;
        for (const auto& item : segment.items) {
            pieces.push_back({item.where, Tool::kItem});
        }
        if (level.start.segment == id) {
            pieces.push_back({level.start.position, Tool::kStart});
        }
        draft.segments.emplace_back(segment.size, 1, std::move(pieces), segment.buildings);
        for (const Direction side : kDirections) {
            if (const std::optional<Wall>& far = segment.portal(side); far && Wall{id, side} < *far) {
                draft.portals.emplace_back(Wall{id, side}, *far);
            }
        }
    }
    return draft;
}

std::optional<Wall> LevelDraft::wallAt(const Place& place) const {
    const Rect floor = segments.at(static_cast<std::size_t>(place.area)).floor();
    for (const Direction side : kDirections) {
        if (!floor.contains(place.cell) && floor.contains(place.cell - offsetOf(side))) {
            return Wall{place.area, side};
        }
    }
    return std::nullopt;
}

std::optional<Wall> LevelDraft::farEndOf(Wall wall) const {
    for (const auto& [one, other] : portals) {
        if (one == wall || other == wall) {
            return one == wall ? other : one;
        }
    }
    return std::nullopt;
}

Wall LevelDraft::freeWallAt(const Place& place) const {
    const std::optional<Wall> wall = wallAt(place);
    if (!wall) {
        refuseEdit("A portal goes in a wall. Choose any cell of one, but not a corner.");
    }
    if (farEndOf(*wall)) {
        refuseEdit("That wall has a portal already, and there is room for only one.");
    }
    return *wall;
}

void LevelDraft::addSegment() {
    segments.emplace_back(kNewSegment, 1);
}

void LevelDraft::removeSegment(int id) {
    if (segments.at(static_cast<std::size_t>(id)).find(Tool::kStart)) {
        refuseEdit("The start is in this segment. Put it in another first.");
    }
    segments.erase(segments.begin() + id);
    std::erase_if(portals,
                  [id](const Portal& each) { return each.first.segment == id || each.second.segment == id; });
    for (auto& [one, other] : portals) {
        one.segment -= one.segment > id ? 1 : 0;
        other.segment -= other.segment > id ? 1 : 0;
    }
}

std::string LevelDraft::text(int budget, const FileLayout& comments) const {
    std::vector<FileLine> lines;
    std::vector<FileLine> tagged;
    for (std::size_t id = 0; id < segments.size(); ++id) {
        const Area& segment = segments[id];
        tagged.push_back({'M', fmt::format("M {} {}", segment.size().height, segment.size().width)});
        for (const Point corner : segment.buildings()) {
            tagged.push_back({'B', fmt::format("B {} {} {}", id, corner.y, corner.x)});
        }
        for (const auto& [cell, tag] : segment.pieces()) {
            if (tag == Tool::kStart) {
                lines = {{.text = std::to_string(id)},
                         {.text = fmt::format("{} {}", cell.y, cell.x)},
                         {.text = std::string{nameOf(facing)}}};
            } else {
                tagged.push_back({'I', fmt::format("I {} {} {}", id, cell.y, cell.x)});
            }
        }
    }
    const auto portalText = [](Wall from, Wall to) {
        return fmt::format("P {} {} {} {}", from.segment, nameOf(from.side), to.segment, nameOf(to.side));
    };
    for (const auto& [one, other] : portals) {
        const auto [first, second] = std::minmax(one, other);
        tagged.push_back({'P', portalText(first, second), portalText(second, first)});
    }
    tagged.push_back({'N', fmt::format("N {}", budget)});
    for (const char tag : {'M', 'B', 'I', 'P', 'N'}) {
        std::ranges::copy_if(tagged, std::back_inserter(lines),
                             [tag](const FileLine& line) { return line.tag == tag; });
    }
    return comments.write(lines, std::string{FileLine::kUntagged, 'M', 'N'});
}

}  // namespace warren::game::portals
