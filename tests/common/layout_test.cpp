#include "common/layout.hpp"

#include "common/unicode.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using Rows = std::vector<std::string>;

Rows rowsOf(const Frame& frame, Size terminal) {
    Rows rows;
    for (const Line& row : layOut(frame, terminal)) {
        rows.push_back(plainText(row));
    }
    return rows;
}

Frame frameWithPlayerAt(Size size, Point player) {
    Frame frame{
        .header = {lineOf("Score: 1")}, .grid = {}, .body = {}, .footer = {lineOf("keys")}, .focus = player};
    frame.grid.reset({{}, size}, {'.'});
    frame.grid.put(player, {'A'});
    return frame;
}

TEST_CASE("a frame that fits is shown whole") {
    CHECK(rowsOf(frameWithPlayerAt({1, 3}, {0, 1}), {24, 80}) ==
          Rows{"Score: 1", "*****", "*.A.*", "*****", "keys"});
}

TEST_CASE("a large grid is cropped around the player, and the status lines stay") {
    CHECK(rowsOf(frameWithPlayerAt({45, 60}, {22, 29}), {5, 9}) ==
          Rows{"Score: 1", ".........", "....A....", ".........", "keys"});
    CHECK(rowsOf(frameWithPlayerAt({45, 60}, {44, 59}), {5, 9}) ==
          Rows{"Score: 1", "........*", ".......A*", "*********", "keys"});
}

TEST_CASE("the player is in view on a terminal of any size") {
    const Frame frame = frameWithPlayerAt({6, 7}, {GENERATE(0, 3, 5), GENERATE(0, 6)});
    for (int height = 1; height < 12; ++height) {
        for (int width = 1; width < 12; ++width) {
            const Rows rows = rowsOf(frame, {height, width});
            REQUIRE(std::ssize(rows) <= height);
            REQUIRE(std::ranges::all_of(rows, [&](const auto& row) { return displayWidth(row) <= width; }));
            REQUIRE(std::ranges::any_of(rows, [](const auto& row) { return row.find('A') != row.npos; }));
        }
    }
}

TEST_CASE("a long menu scrolls to its focus") {
    Frame frame;
    for (int i = 0; i < 50; ++i) {
        frame.body.push_back(lineOf(std::to_string(i)));
    }
    frame.focus.y = 30;
    CHECK(rowsOf(frame, {3, 80}) == Rows{"29", "30", "31"});
}

}  // namespace
}  // namespace warren::test
