#include "server/game/buildings.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("buildings look and block as if each were painted over the earlier ones, through any window") {
    game::Random random{GENERATE(range(1U, 21U))};
    std::vector<game::Building> all(static_cast<std::size_t>(random.between(1, 40)));
    const Rect window{{random.between(-12, 12), random.between(-12, 12)},
                      {random.between(1, 30), random.between(1, 30)}};
    Grid expected;
    expected.reset(window);
    for (game::Building& building : all) {
        building.corner = {random.between(0, 25), random.between(0, 25)};
        expected.fill({building.corner, game::kBuildingSize}, {'-'});
        expected.fill({building.corner + Point{2, 2}, {2, 2}}, {'&', Style::Dim});
    }
    const game::Buildings buildings{all};
    Grid drawn;
    drawn.reset(window);
    buildings.draw(drawn, '-');
    CHECK(drawn == expected);
    int wrong = 0;
    for (Point cell = window.corner; cell.y < window.bottom(); ++cell.y) {
        for (cell.x = window.corner.x; cell.x < window.right(); ++cell.x) {
            wrong += buildings.cover(cell) == (expected.at(expected.indexOf(cell)).glyph != ' ') ? 0 : 1;
        }
    }
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace warren::test
