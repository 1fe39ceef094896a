#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "server/game/portals/rules.hpp"
#include "server/game/solve/search_budget.hpp"

namespace warren::game::portals {

/// A crossing of two streets.
using Node = std::uint32_t;
constexpr Node kNoNode = std::numeric_limits<Node>::max();

struct Street {
    Node to = kNoNode;
    int length = 0;
};

/// A level as a graph. A shortest route need only use the rows and columns that hold an item, a portal or
/// the start, or that run along a building; so the graph's size follows the file's, whatever the area.
class Streets {
public:
    /// The part that portals join to `from`. Nothing if it is too large, or `budget` runs out.
    [[nodiscard]] static std::optional<Streets> around(const Level& level, const Pose& from,
                                                       SearchBudget& budget);

    [[nodiscard]] std::size_t size() const { return streets_.size(); }
    /// By `indexOf(direction)`.
    [[nodiscard]] const std::array<Street, 4>& from(Node node) const { return streets_[node]; }
    /// For an item's cell or the start's; `kNoNode` if it is built over or in another part.
    [[nodiscard]] Node nodeAt(int segment, Point cell) const;
    /// The way a player faces after taking that street, which a portal may change.
    [[nodiscard]] Direction facingAfter(Node node, Direction direction) const;

private:
    struct Lines {
        std::vector<int> rows;
        std::vector<int> columns;
        Node first = 0;
    };

    static Lines linesOf(const MapSegment& segment, std::optional<Point> start);
    void join(const MapSegment& segment, const Lines& lines);
    void joinPortals(const Level& level, int id);

    std::map<int, Lines> linesBySegment_;
    std::vector<std::array<Street, 4>> streets_;
    std::vector<bool> builtOver_;
    std::map<std::pair<Node, Direction>, Direction> facingAfterPortal_;
};

/// Dijkstra's search, a node at a time, so that the caller can stop when it has what it needs.
class StreetSearch {
public:
    static constexpr long long kFar = std::numeric_limits<long long>::max();

    explicit StreetSearch(const Streets& streets) : streets_{&streets}, marks_(streets.size()) {}

    void start(const std::vector<Node>& sources);
    /// The nearest node not yet given; `kNoNode` when there is none.
    Node next();

    /// `kFar` where it has not been reached. Exact for the nodes that `next` has given.
    [[nodiscard]] long long distance(Node node) const { return marks_[node].distance; }
    [[nodiscard]] Node nearestSource(Node node) const { return marks_[node].source; }

private:
    struct Mark {
        long long distance = kFar;
        Node source = kNoNode;
    };

    void reach(Node node, Mark mark);

    const Streets* streets_;
    std::vector<Mark> marks_;
    std::vector<Node> touched_;
    std::vector<std::pair<long long, Node>> heap_;
};

}  // namespace warren::game::portals
