#include <fmt/core.h>

#include "server/game/direction.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

using game::Outcome;

constexpr const char* kTwoSteps = "0\n1 1\nright\nM 3 5\nI 0 1 3\nN 2\n";

TEST_CASE("a portals frame is centred on the player") {
    const Play play{campaignOf({8, 14}, {"0\n3 7\ndown\nM 6 10\nM 3 3\nB 0 1 1\nI 0 1 8\nP 0 right 1 up\n"
                                         "P 0 down 1 left\nN 9\n"})};
    CHECK(play.text() ==
          "Level: 1\n"
          "Items remaining: 1\n"
          "Moves remaining: 9\n"
          "****************\n"
          "*=========~~~~~*\n"
          "*...... $|~~~~~*\n"
          "*......  @~~~~~*\n"
          "*..&&..v |~~~~~*\n"
          "*..&&..  |~~~~~*\n"
          "*===@=====~~~~~*\n"
          "*~~~~~~~~~~~~~~*\n"
          "*~~~~~~~~~~~~~~*\n"
          "****************\n");
}

TEST_CASE("turning, bumping and unknown keys are free, and each shows a frame") {
    Play play{campaignOf({1, 3}, {kTwoSteps})};
    std::string seen;
    for (const char key : std::string_view{"awawawadddsxW"}) {
        const ui::Response response = play.keys({&key, 1});
        CHECK((response.showsFrame && response.text.empty()));
        seen += play.row(0)[1];
    }
    CHECK(seen == "^^<<vv>v<^^^^");
    CHECK_THAT(play.text(), has("Moves remaining: 2\n"));
}

TEST_CASE("a building blocks a step for free") {
    Play play{campaignOf({3, 3}, {"0\n5 3\nup\nM 8 9\nB 0 1 1\nI 0 6 7\nN 5\n"})};
    play.keys("w");
    CHECK(play.row(0) == ".&&");
    CHECK_THAT(play.text(), has("Moves remaining: 5\n"));
}

TEST_CASE("a portal joins any wall to any wall, both ways, for one move") {
    const game::Direction from = GENERATE(from_range(game::kDirections));
    const game::Direction to = GENERATE(from_range(game::kDirections));
    Play play{campaignOf({3, 3}, {fmt::format("0\n1 1\n{0}\nM 3 3\nM 6 8\nI 1 4 6\nP 0 {0} 1 {1}\nN 9\n",
                                              nameOf(from), nameOf(to))})};
    const auto view = [&] { return play.row(0) + play.row(1) + play.row(2); };
    play.keys("w");
    CHECK(view() == std::array{"=@= v    ", "  | <@  |", "    ^ =@=", "|  @> |  "}.at(indexOf(to)));
    play.keys("ddw");
    CHECK(view() == std::array{"=@=|v|===", "===|<@===", "===|^|=@=", "===@>|==="}.at(indexOf(from)));
    CHECK_THAT(play.text(), has("Moves remaining: 7\n"));
}

TEST_CASE("a portal may lead into its own segment, and an item where it lands is collected") {
    Play play{campaignOf({1, 1}, {"0\n1 1\nleft\nM 3 9\nI 0 1 7\nP 0 left 0 right\nN 1\n"})};
    play.keys("w");
    CHECK(play.outcome() == Outcome::Won);
}

TEST_CASE("a portal whose far side is built over is a wall") {
    Play play{campaignOf({1, 3}, {"0\n1 1\nright\nM 3 3\nM 6 9\nB 1 1 1\nI 1 1 7\nP 0 right 1 left\nN 3\n"})};
    const std::string before = play.text();
    play.keys("w");
    CHECK(play.text() == before);
    CHECK(play.row(0) == "|>@");
}

TEST_CASE("the last item wins even on the last move") {
    Play play{campaignOf({1, 1}, {kTwoSteps, kTwoSteps})};
    const ui::Response cleared = play.keys("ww");
    CHECK((cleared.showsFrame && cleared.text.empty()));
    CHECK_THAT(play.text(), StartsWith("Level: 2\nItems remaining: 1\nMoves remaining: 2\n"));
    const ui::Response won = play.keys("ww");
    CHECK(won.showsFrame);
    CHECK(won.text == "You won the game.\n");
    CHECK_THAT(play.text(), StartsWith("Level: 2\nItems remaining: 0\nMoves remaining: 0\n"));
}

TEST_CASE("running out of moves, and quitting, end the game without a frame") {
    const auto [keys, words] = GENERATE(table<std::string, std::string>({
        {"wddw", "You lost the game.\n"},
        {"q", "You quit the game.\n"},
    }));
    const ui::Response last = Play{campaignOf({1, 1}, {kTwoSteps})}.keys(keys);
    CHECK_FALSE(last.showsFrame);
    CHECK(last.text == words);
}

TEST_CASE("of two overlapping buildings, the later is drawn on top") {
    const std::string level = "0\n3 9\nup\nM 7 12\nI 0 5 1\nN 1\n";
    CHECK(Play{campaignOf({1, 17}, {level + "B 0 1 1\nB 0 1 3\n"})}.row(0) == "....&&..^ |~~~~~~");
    CHECK(Play{campaignOf({1, 17}, {level + "B 0 1 3\nB 0 1 1\n"})}.row(0) == "..&&....^ |~~~~~~");
}

TEST_CASE("a level alone is a game with a 20 by 30 viewport") {
    Frame frame;
    Play{gameOf(kTwoSteps)}.world().draw(frame);
    CHECK(frame.grid.window().size == Size{20, 30});
}

}  // namespace
}  // namespace warren::test
