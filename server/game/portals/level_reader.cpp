#include "server/game/portals/level_reader.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>

#include "server/game/file/checks.hpp"
#include "server/game/file/parser.hpp"

namespace warren::game::portals {
namespace {

constexpr std::size_t kMostSegments = 100'000;

class LevelReader {
public:
    LevelReader(const SourceFile& file, Problems& problems) : parser_{file, problems} {}

    std::shared_ptr<const Level> read() {
        // Any line may name a segment that comes later, so the segments are read first.
        readSegments();
        readStart();
        parser_.readRest([this](Fields& fields) { readTagged(fields); });
        assemble();
        level_.heading = parser_.heading();
        level_.path = parser_.path();
        for (const MapSegment& each : level_.segments) {
            level_.largest = {std::max(level_.largest.height, each.size.height),
                              std::max(level_.largest.width, each.size.width)};
        }
        return parser_.failed() ? nullptr : std::make_shared<const Level>(std::move(level_));
    }

private:
    void readSegments() {
        for (const SourceLine& line : parser_.rest()) {
            if (tagOf(line.text) == 'M') {
                checkCount(parser_, line.number, level_.segments.size() + 1, kMostSegments, "segments");
                MapSegment& segment = addSegment();
                parser_.readLine(line, [&](Fields& fields) {
                    fields.tag("M");
                    segment.size = fields.size("the segment", kShortestSide, kLongestSide);
                });
            }
        }
        if (level_.segments.empty()) {
            parser_.errorAtEnd("at least one map segment: M height width");
            addSegment();
        }
    }

    // As large as can be until its size is read, so that one mistake does not make other lines wrong.
    MapSegment& addSegment() {
        level_.segments.emplace_back().size = {kLongestSide, kLongestSide};
        return level_.segments.back();
    }

    void readStart() {
        Pose& start = level_.start;
        const bool segmentKnown = readHeader("the segment where the player starts",
                                             [&](Fields& fields) { start.segment = segmentId(fields); });
        readHeader("the start's y and x", [&](Fields& fields) {
            const Rect anywhere{{1, 1}, {kLongestSide - 2, kLongestSide - 2}};
            start.position = fields.place("the start", segmentKnown ? floorOf(start.segment) : anywhere);
            startLine_ = segmentKnown ? fields.line() : 0;
        });
        readHeader("the way the player faces",
                   [&](Fields& fields) { start.facing = fields.direction("the way the player faces"); });
    }

    bool readHeader(std::string_view what, const Parser::ReadFields& read) {
        parser_.skipComments();
        const auto rest = parser_.rest();
        if (!rest.empty() && shapeOf(rest.front().text).starts_with("cn")) {
            parser_.error(rest.front().number, {"a tagged line", what});
            return false;
        }
        return parser_.readNext(what, read);
    }

    void readTagged(Fields& fields) {
        switch (fields.tag("BIMNP")) {
            case 'B': readBuilding(fields); break;
            case 'I': readItem(fields); break;
            case 'N': readMoves(fields); break;
            case 'P': readPortal(fields); break;
            default: fields.takeRest();  // A segment, which has been read.
        }
    }

    void readBuilding(Fields& fields) {
        const int id = segmentId(fields);
        const Point corner = fields.place("the building", floorOf(id), kBuildingSize);
        buildings_[id].push_back({corner, fields.line()});
    }

    void readItem(Fields& fields) {
        checkCount(parser_, fields.line(), ++itemLines_, kMostItems, "items");
        const int id = segmentId(fields);
        const Point where = fields.place("the item", floorOf(id));
        if (const auto [first, isNew] = itemLineAt_.try_emplace({id, where}, fields.line()); isNew) {
            items_[id].push_back({where, {static_cast<std::size_t>(level_.itemCount++), fields.line()}});
        } else {
            warnOfRepeat(parser_, fields.line(), "item", first->second);
        }
    }

    void readMoves(Fields& fields) {
        if (level_.movesLine != 0) {
            throw LineError{"a second N line", fmt::format("only the one on line {}", level_.movesLine)};
        }
        level_.movesLine = fields.line();
        level_.moves = fields.number("the moves allowed", 1, std::numeric_limits<int>::max());
    }

    void readPortal(Fields& fields) {
        const Wall first{segmentId(fields), fields.direction("a wall")};
        const Wall second{segmentId(fields), fields.direction("a wall")};
        for (const Wall& wall : {first, second}) {
            if (first == second || portalAt(wall)) {
                throw LineError{
                    fmt::format("two portals on the {} wall of segment {}", nameOf(wall.side), wall.segment),
                    "at most one on a wall"};
            }
        }
        portalAt(first) = second;
        portalAt(second) = first;
    }

    void assemble() {
        for (const auto& [id, buildings] : buildings_) {
            segment(id).buildings = Buildings{buildings};
            checkOverlaps(parser_, buildings, segment(id).buildings);
        }
        for (auto& [id, items] : items_) {
            segment(id).items = {std::move(items), [](Item&, const Item&) {}};
        }
        if (startLine_ != 0) {
            checkStart(parser_, startLine_, level_.start.position, segment(level_.start.segment).buildings);
        }
        if (itemLines_ == 0 && parser_.needsItems()) {
            parser_.errorAtEnd("at least one item: I segment y x");
        }
        if (level_.movesLine == 0) {
            parser_.errorAtEnd("the moves allowed: N moves");
        }
    }

    int segmentId(Fields& fields) const {
        return fields.number("a segment's id", 0, static_cast<int>(level_.segments.size()) - 1);
    }

    MapSegment& segment(int id) { return level_.segments[static_cast<std::size_t>(id)]; }
    [[nodiscard]] Rect floorOf(int id) const { return level_.segment(id).floor(); }
    std::optional<Wall>& portalAt(Wall wall) { return segment(wall.segment).portals.at(indexOf(wall.side)); }

    Parser parser_;
    Level level_;
    std::map<int, std::vector<Building>> buildings_;
    std::map<int, std::vector<PointMap<Item>::Entry>> items_;
    std::map<std::pair<int, Point>, int> itemLineAt_;
    std::size_t itemLines_ = 0;
    int startLine_ = 0;
};

}  // namespace

std::shared_ptr<const Level> readLevel(const SourceFile& file, Problems& problems) {
    return LevelReader{file, problems}.read();
}

}  // namespace warren::game::portals
