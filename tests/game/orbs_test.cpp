#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

using game::Outcome;

Play corridor(const std::string& things) {
    return Play{gameOf("1 14\n\nA B 0 0\nI 0 13\n" + things)};
}

TEST_CASE("an orbs frame shows the score, the items and the whole board") {
    const Play play{gameOf("5 8\n\nA B 4 0\nB 0 1\nE 4 2\nI 0 7\nI 4 7\nP 4 4\n")};
    CHECK(play.text() ==
          "Score: 0\n"
          "Items remaining: 2\n"
          "**********\n"
          "* ------$*\n"
          "* ------ *\n"
          "* --&&-- *\n"
          "* --&&-- *\n"
          "*A X *  $*\n"
          "**********\n");
}

TEST_CASE("a board shows what is left on it, whether it is crowded or has room to spare") {
    constexpr std::size_t kWidth = 200;
    std::string file = std::to_string(GENERATE(5, 50)) + " 200\n\nA B 0 0\nB 1 0\nI 1 198\nI 2 197\n";
    for (std::size_t x = 1; x < kWidth; ++x) {
        file += "I 0 " + std::to_string(x) + '\n';
    }
    Play play{gameOf(file)};
    for (std::size_t x = 1; x + 1 < kWidth; ++x) {
        play.keys("d");
        REQUIRE(play.row(0) == std::string(x, ' ') + 'A' + std::string(kWidth - x - 1, '$'));
    }
    CHECK(play.row(1).ends_with("  $ "));
    play.keys("ss");
    CHECK(play.row(1).ends_with("    "));
    CHECK(play.row(2).ends_with(" $A "));
    CHECK(play.row(3).starts_with("--&&-- "));
}

TEST_CASE("the border, a building and its door block a step") {
    Play play{gameOf("5 8\n\nA B 4 3\nB 0 1\nI 0 7\n")};
    const std::string before = play.text();
    CHECK(play.keys("ws").showsFrame);
    CHECK(play.text() == before);
    play.keys("aaaaawd");
    CHECK(play.row(3) == "A--&&-- ");
}

TEST_CASE("an item scores once, and the last one wins without a frame") {
    Play play{gameOf("1 3\n\nA B 0 0\nI 0 1\nI 0 1\nI 0 2\n")};
    play.keys("dad");
    CHECK_THAT(play.text(), StartsWith("Score: 1\nItems remaining: 1\n"));
    const ui::Response last = play.keys("d");
    CHECK(play.outcome() == Outcome::Won);
    CHECK_FALSE(last.showsFrame);
    CHECK(last.text == "Congratulations! You have won.\nFinal score: 2\n");
}

TEST_CASE("an enemy kills a player without power") {
    Play play = corridor("E 0 1\n");
    const ui::Response last = play.keys("d");
    CHECK(play.outcome() == Outcome::Lost);
    CHECK(last.showsFrame);
    CHECK(last.text == "You have died.\nFinal score: 0\n");
    CHECK(play.row(0) == " @           $");
}

TEST_CASE("the sixth key after an orb eats an enemy, and the seventh is unprotected") {
    Play play = corridor("P 0 1\nE 0 7\nE 0 8\n");
    play.keys("d");
    CHECK(play.row(0) == " B     XX    $");
    play.keys("dddddd");
    CHECK(play.row(0) == "       BX    $");
    CHECK(play.keys("d").text == "You have died.\nFinal score: 1\n");
}

TEST_CASE("a blocked step costs power") {
    Play play = corridor("P 0 1\n");
    play.keys("dwwwwww");
    CHECK(play.row(0) == " B           $");
    play.keys("w");
    CHECK(play.row(0) == " A           $");
}

TEST_CASE("a second orb refills power and does not add to it") {
    Play play = corridor("P 0 1\nP 0 2\nE 0 8\nE 0 9\n");
    play.keys("dddddddd");
    CHECK(play.outcome() == Outcome::Playing);
    play.keys("d");
    CHECK(play.outcome() == Outcome::Lost);
}

TEST_CASE("an orb is gone once taken, and so is an eaten enemy") {
    Play play = corridor("P 0 1\nE 0 2\n");
    play.keys("dddwwwwwaaa");
    CHECK(play.row(0) == "A            $");
    CHECK_THAT(play.text(), StartsWith("Score: 1\n"));
}

TEST_CASE("an unknown key shows no frame and costs no power") {
    Play play = corridor("P 0 1\n");
    const ui::Response last = play.keys("dDxxxxxxx");
    CHECK_FALSE(last.showsFrame);
    CHECK(last.text == "Invalid input.\n");
    CHECK(play.row(0) == " B           $");
}

TEST_CASE("keys and icons may be anything, since the rules never look at the picture") {
    Play play{gameOf("1 4\nq # 1 2 d\n$ X 0 0\nP 0 1\nI 0 3\n")};
    play.keys("#");
    CHECK(play.row(0) == " X $");
    play.keys("q");
    CHECK(play.row(0) == "X  $");
    const ui::Response last = play.keys("d");
    CHECK(play.outcome() == Outcome::Quit);
    CHECK_FALSE(last.showsFrame);
    CHECK(last.text == "You have quit.\nFinal score: 0\n");
}

TEST_CASE("things on one cell are met together") {
    CHECK(corridor("E 0 1\nI 0 1\n").keys("d").text == "You have died.\nFinal score: 0\n");
    Play play = corridor("E 0 1\nI 0 1\nP 0 1\n");
    CHECK(play.row(0) == "AX           $");
    play.keys("d");
    CHECK_THAT(play.text(), StartsWith("Score: 2\nItems remaining: 1\n"));
}

TEST_CASE("an item under the start is taken only by stepping on it") {
    Play play = corridor("I 0 0\n");
    play.keys("ad");
    CHECK(play.row(0) == "$A           $");
    play.keys("a");
    CHECK_THAT(play.text(), StartsWith("Score: 1\n"));
}

}  // namespace
}  // namespace warren::test
