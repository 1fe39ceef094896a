#include "server/game/point_map.hpp"

#include <set>

#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("a search of an area finds just the points in it") {
    game::Random random{GENERATE(range(1U, 101U))};
    const Rect area{{random.between(-5, 20), random.between(-5, 20)},
                    {random.between(0, 12), random.between(0, 12)}};
    std::vector<game::PointMap<int>::Entry> entries;
    std::set<Point> expected;
    for (int i = 0; i < 80; ++i) {
        entries.push_back({{random.between(0, 20), random.between(0, 20)}, i});
        if (area.contains(entries.back().where)) {
            expected.insert(entries.back().where);
        }
    }
    const game::PointMap<int> map{entries, [](int&, int) {}};
    std::vector<Point> found;
    map.forEachIn(area, [&](std::size_t index) { found.push_back(map[index].where); });
    CHECK(found == std::vector<Point>{expected.begin(), expected.end()});
}

}  // namespace
}  // namespace warren::test
