#include "server/game/portals/generate/draft.hpp"

namespace warren::game::portals {
namespace {

// Odd, so that portals are in the very middle of their walls.
constexpr std::array<Size, 7> kSegmentSizes{{{5, 19}, {7, 11}, {7, 15}, {11, 7}, {9, 13}, {9, 17}, {9, 21}}};
constexpr std::array<Size, 3> kHubSizes{{{9, 19}, {11, 17}, {11, 21}}};

// A path is left all round each building, so that none can shut off a cell or cover a doorstep.
Buildings draftBuildings(Size size, Random& random) {
    constexpr int kMargin = 2;
    const int lowest = size.height - kMargin - kBuildingSize.height;
    const int rightmost = size.width - kMargin - kBuildingSize.width;
    if (lowest < kMargin || rightmost < kMargin) {
        return {};
    }
    const int rightmostOfPair = (size.width / 2) - kBuildingSize.width;
    if (rightmostOfPair < kMargin || random.oneIn(3)) {
        return Buildings{{Building{{random.between(kMargin, lowest), random.between(kMargin, rightmost)}}}};
    }
    const Point left{random.between(kMargin, lowest), random.between(kMargin, rightmostOfPair)};
    const Point right = Point{lowest + kMargin, rightmost + kMargin} - left;
    return Buildings{{Building{left}, Building{right}}};
}

class Drafter {
public:
    Drafter(const Outline& outline, Random& random) : outline_{outline}, random_{&random} {}

    Level draft(Shape shape) {
        for (int id = 0; id < outline_.segments; ++id) {
            MapSegment& added = level_.segments.emplace_back();
            added.size =
                shape == Shape::Hub && id == 0 ? random_->pick(kHubSizes) : random_->pick(kSegmentSizes);
            added.buildings = draftBuildings(added.size, *random_);
            // The new segment has every wall free, and the earlier one has at most three taken.
            if (id > 0) {
                link(parentOf(id, shape), id);
            }
        }
        if (shape == Shape::Ring) {
            link(outline_.segments - 1, 0);
        }
        for (int count = 0; count < outline_.shortCuts; ++count) {
            const int from = anySegment();
            link(from, anySegment());
        }
        placeStartAndItems();
        return std::move(level_);
    }

private:
    MapSegment& segment(int id) { return level_.segments[static_cast<std::size_t>(id)]; }
    int anySegment() { return random_->between(0, outline_.segments - 1); }

    int parentOf(int id, Shape shape) {
        if (shape == Shape::Burrow) {
            return random_->between(0, id - 1);
        }
        return shape == Shape::Ring ? id - 1 : 0;
    }

    // Does nothing if no two walls suit.
    void link(int from, int to) {
        std::vector<std::pair<Wall, Wall>> choices;
        for (const Direction near : kDirections) {
            for (const Direction far : kDirections) {
                const bool free = !segment(from).portal(near) && !segment(to).portal(far);
                if (free && Wall{from, near} != Wall{to, far} &&
                    (outline_.twisted || far == opposite(near))) {
                    choices.emplace_back(Wall{from, near}, Wall{to, far});
                }
            }
        }
        if (!choices.empty()) {
            const auto [near, far] = random_->pick(choices);
            segment(from).portals.at(indexOf(near.side)) = far;
            segment(to).portals.at(indexOf(far.side)) = near;
        }
    }

    // Every other row and column, so that things line up and never touch.
    std::vector<Point> sitesOf(int id) {
        const Rect floor = segment(id).floor();
        std::vector<Point> sites;
        for (int y = floor.corner.y; y < floor.bottom(); y += 2) {
            for (int x = floor.corner.x; x < floor.right(); x += 2) {
                if (!segment(id).buildings.cover({y, x})) {
                    sites.push_back({y, x});
                }
            }
        }
        return sites;
    }

    Point takeFrom(std::vector<Point>& sites) {
        const Point site = random_->pick(sites);
        std::erase(sites, site);
        return site;
    }

    // The items are dealt round, from the last segment, so that none is there for nothing.
    void placeStartAndItems() {
        for (int id = 0; id < outline_.segments; ++id) {
            std::vector<Point> sites = sitesOf(id);
            if (id == 0) {
                level_.start = {id, takeFrom(sites), random_->pick(kDirections)};
            }
            std::vector<PointMap<Item>::Entry> items;
            for (int left = (outline_.items + id) / outline_.segments; left > 0; --left) {
                items.push_back({takeFrom(sites), {static_cast<std::size_t>(level_.itemCount++)}});
            }
            segment(id).items = {std::move(items), [](Item, Item) {}};
        }
    }

    Outline outline_;
    Random* random_;
    Level level_;
};

}  // namespace

Level draftLevel(Shape shape, const Outline& outline, Random& random) {
    return Drafter{outline, random}.draft(shape);
}

}  // namespace warren::game::portals
