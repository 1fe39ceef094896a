#include "server/game/portals/solve/streets.hpp"

#include <algorithm>
#include <functional>

namespace warren::game::portals {
namespace {

// At about 60 bytes each, with a search.
constexpr std::size_t kMostNodes = 3'000'000;

void sortWithin(std::vector<int>& lines, int first, int end) {
    std::erase_if(lines, [&](int line) { return line < first || line >= end; });
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
}

Node rankOf(const std::vector<int>& lines, int line) {
    return static_cast<Node>(std::ranges::lower_bound(lines, line) - lines.begin());
}

}  // namespace

std::optional<Streets> Streets::around(const Level& level, const Pose& from, SearchBudget& budget) {
    Streets streets;
    std::size_t nodes = 0;
    for (std::vector<int> waiting{from.segment}; !waiting.empty();) {
        const int id = waiting.back();
        waiting.pop_back();
        if (streets.linesBySegment_.contains(id)) {
            continue;
        }
        Lines& lines = streets.linesBySegment_[id];
        lines = linesOf(level.segment(id), id == from.segment ? std::optional{from.position} : std::nullopt);
        lines.first = static_cast<Node>(nodes);
        nodes += lines.rows.size() * lines.columns.size();
        if (nodes > kMostNodes || !budget.spend(200)) {
            return std::nullopt;
        }
        for (const std::optional<Wall>& far : level.segment(id).portals) {
            waiting.push_back(far ? far->segment : id);
        }
    }
    streets.streets_.resize(nodes);
    streets.builtOver_.resize(nodes);
    for (const auto& [id, lines] : streets.linesBySegment_) {
        streets.join(level.segment(id), lines);
    }
    for (const auto& [id, lines] : streets.linesBySegment_) {
        streets.joinPortals(level, id);
    }
    budget.spend(10 * nodes);
    return streets;
}

Streets::Lines Streets::linesOf(const MapSegment& segment, std::optional<Point> start) {
    Lines lines;
    const auto through = [&](Point cell) {
        lines.rows.push_back(cell.y);
        lines.columns.push_back(cell.x);
    };
    // The cells around the start too: an item under it is taken by stepping off and on again.
    for (int offset = -1; start && offset <= 1; ++offset) {
        through(*start + Point{offset, offset});
    }
    for (const auto& item : segment.items) {
        through(item.where);
    }
    for (const Direction side : kDirections) {
        if (segment.portal(side)) {
            through(segment.doorstep(side));
        }
    }
    for (const Building& building : segment.buildings.touching(segment.floor())) {
        through(building.corner - Point{1, 1});
        through(building.corner);  // So that no street can pass from one side to the other unnoticed.
        through(building.corner + Point{kBuildingSize.height, kBuildingSize.width});
    }
    sortWithin(lines.rows, 1, segment.floor().bottom());
    sortWithin(lines.columns, 1, segment.floor().right());
    return lines;
}

void Streets::join(const MapSegment& segment, const Lines& lines) {
    const auto width = static_cast<Node>(lines.columns.size());
    for (const Building& building : segment.buildings.touching(segment.floor())) {
        const Rect area{building.corner, kBuildingSize};
        for (Node row = rankOf(lines.rows, area.corner.y); row < rankOf(lines.rows, area.bottom()); ++row) {
            const auto rowStart = builtOver_.begin() + lines.first + static_cast<std::ptrdiff_t>(row) * width;
            std::fill(rowStart + rankOf(lines.columns, area.corner.x),
                      rowStart + rankOf(lines.columns, area.right()), true);
        }
    }
    const auto link = [&](Node node, Direction direction, Node to, int length) {
        if (!builtOver_[node] && !builtOver_[to]) {
            streets_[node].at(indexOf(direction)) = {to, length};
            streets_[to].at(indexOf(opposite(direction))) = {node, length};
        }
    };
    Node node = lines.first;
    for (std::size_t row = 0; row < lines.rows.size(); ++row) {
        for (std::size_t column = 0; column < width; ++column, ++node) {
            if (row > 0) {
                link(node, Direction::Up, node - width, lines.rows[row] - lines.rows[row - 1]);
            }
            if (column > 0) {
                link(node, Direction::Left, node - 1, lines.columns[column] - lines.columns[column - 1]);
            }
        }
    }
}

void Streets::joinPortals(const Level& level, int id) {
    for (const Direction side : kDirections) {
        const Pose before{id, level.segment(id).doorstep(side), side};
        const Node node = level.segment(id).portal(side) ? nodeAt(id, before.position) : kNoNode;
        if (const auto after = node == kNoNode ? std::nullopt : stepFrom(level, before)) {
            streets_[node].at(indexOf(side)) = {nodeAt(after->segment, after->position), 1};
            facingAfterPortal_[{node, side}] = after->facing;
        }
    }
}

Node Streets::nodeAt(int segment, Point cell) const {
    const auto found = linesBySegment_.find(segment);
    if (found == linesBySegment_.end()) {
        return kNoNode;
    }
    const Lines& lines = found->second;
    const Node node = lines.first + (rankOf(lines.rows, cell.y) * static_cast<Node>(lines.columns.size())) +
                      rankOf(lines.columns, cell.x);
    return builtOver_[node] ? kNoNode : node;
}

Direction Streets::facingAfter(Node node, Direction direction) const {
    const auto found = facingAfterPortal_.find({node, direction});
    return found == facingAfterPortal_.end() ? direction : found->second;
}

void StreetSearch::start(const std::vector<Node>& sources) {
    for (const Node node : touched_) {
        marks_[node] = {};
    }
    touched_.clear();
    heap_.clear();
    for (const Node source : sources) {
        reach(source, {0, source});
    }
}

Node StreetSearch::next() {
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_, std::greater{});
        const auto [distance, node] = heap_.back();
        heap_.pop_back();
        if (distance > marks_[node].distance) {
            continue;
        }
        for (const Street& street : streets_->from(node)) {
            if (street.to != kNoNode) {
                reach(street.to, {distance + street.length, marks_[node].source});
            }
        }
        return node;
    }
    return kNoNode;
}

void StreetSearch::reach(Node node, Mark mark) {
    if (mark.distance >= marks_[node].distance) {
        return;
    }
    if (marks_[node].distance == kFar) {
        touched_.push_back(node);
    }
    marks_[node] = mark;
    heap_.emplace_back(mark.distance, node);
    std::ranges::push_heap(heap_, std::greater{});
}

}  // namespace warren::game::portals
