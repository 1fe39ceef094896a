#include "tests/support/author.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("par follows each change, and the solver says what is shut off") {
    FakeServer server;
    Author author{server, "orbs"};
    CHECK_THAT(author.screen(), has("place an item") && has("Space places an item"));
    CHECK_THAT(author.draw("ddddddddd "), has("par 9\n") && has("* o        $    *"));
    CHECK_THAT(author.draw("3aawwwwlssssssss "), has("cannot be won: the item at 4 10 is shut off"));
    CHECK_THAT(author.draw("2wwwwaa ww r"),
               has("par 9\n") && has("* o++++*+X+$    *") && has("never uses 1 orb"));
    CHECK_THAT(author.draw("uu"), has("cannot be won"));
    CHECK_THAT(author.draw("u"), has("par 9\n") && !has("X"));
    CHECK_THAT(author.draw("yy"), has("par 9\n") && has("X") && !has("never uses"));
    CHECK_THAT(author.draw("x y"), has("nothing to redo"));
}

TEST_CASE("typing never waits for the solver, which has one job however many keys come") {
    FakeServer server;
    Author author{server, "orbs"};
    author.type("d d d d d ");
    CHECK_THAT(author.screen(), has("* o$$$$$        *") && has("still thinking"));
    CHECK(server.runtime().jobsOf(Worker::Lane::Advice).size() == 1);
    CHECK_THAT(author.draw(""), has("par 5\n"));
    author.type("nA title\r");
    CHECK_THAT(author.screen(), has("A title") && has("par 5\n"));

    // An address that has used up the solver's time still draws, and gets par later.
    server.runtime().setCostOfJob(40s);
    author.draw("d ");
    CHECK_THAT(author.draw("d "), has("$$$$$$$") && has("still thinking"));
    CHECK_THAT(author.draw("", 1min), has("par 7\n"));
}

TEST_CASE("things are moved, mirrored, erased in lines and cut off") {
    FakeServer server;
    Author author{server, "orbs"};
    CHECK_THAT(author.draw("d mdd"), has("* o  $          *") && has("Space drops it"));
    CHECK_THAT(author.draw("\x1b"), has("* o$            *"));
    CHECK_THAT(author.draw("aamaa "), has("*$o             *") && has("par 1\n"));
    CHECK_THAT(author.draw("dd3olddd "), has("*$oXXXX   XXXX  *"));
    CHECK_THAT(author.draw("laax"), has("*$oX         X  *"));
    CHECK_THAT(author.draw("o4wwwwaaa "), has("*------   ------*\n*------   ------*\n*--&&--   --&&--*"));
    CHECK_THAT(author.draw("z2 2\r"), has("would cut off the start"));
    CHECK_THAT(author.draw("\x15"
                           "5x12\r"),
               has("Size: 5x12") && has("cut off 4 things"));
    CHECK_THAT(author.draw("z500 500\r"), has("at most 128 cells a side"));
    CHECK_THAT(author.draw("\x1b"), has("Size: 5x12"));
    CHECK_THAT(author.draw("nLong hall\r"), StartsWith("Long hall  "));
    CHECK_THAT(author.draw("W"), has("Check Caps Lock"));
}

TEST_CASE("a campaign gets segments, portals, levels and a budget from par") {
    FakeServer server;
    Author author{server, "portals"};
    CHECK_THAT(author.draw("g "), has("Segment: 1  ") && has("item at 3 6 in segment 1 is shut off"));
    CHECK_THAT(author.draw("2 "), has("A portal goes in a wall"));
    CHECK_THAT(author.draw("aaaaaa ] "),
               has("par 7  budget 99") && has("@ >") && has("portal to segment 1, left"));
    CHECK_THAT(author.draw("b"), has("par 7  budget 7"));
    CHECK_THAT(author.draw("-"), has("cannot be won: the budget is 6, and par is 7"));
    CHECK_THAT(author.draw("+4dd  "), has("@ <"));
    CHECK_THAT(author.draw("pwwwwwww"), has("You won in 7 moves: exactly par"));
    author.draw("\r");
    CHECK_THAT(author.chooseInMenu("Add a level"), has("Level: 2/2") && has("no par yet"));
    CHECK_THAT(author.draw("p"), has("Place an item first"));
    CHECK_THAT(author.draw("1d "), has("par 1  budget 99"));
    CHECK_THAT(author.chooseInMenu("Move this level earlier"), has("Level: 1/2") && has("par 1  "));
    CHECK_THAT(author.draw(">]"), has("Level: 2/2  Segment: 1") && has("par 7  "));
    CHECK_THAT(author.chooseInMenu("Remove this segment"), has("no par yet") && !has("@"));
    CHECK_THAT(author.draw("u"), has("Segment: 1") && has("par 7  "));
}

TEST_CASE("a test against computer players returns to the editor, and stores nothing") {
    FakeServer server;
    Author author{server, "orbs"};
    CHECK_THAT(author.draw("dddddddd f"), has("Nearly fair: seat") &&
                                              has("Seat:                              1   2") &&
                                              has("Steps to the nearest item:         8"));
    CHECK_THAT(author.draw("v"), has("1 you") && has("2 easybot1") && has("3 hardbot1") && has("4 easybot2"));
    CHECK_THAT(author.draw("", 20s), has("hardbot1 won the game"));
    CHECK_THAT(author.draw("dd \x1b"), has("par 8"));
    CHECK(server.savedRooms() == 0);
    CHECK_THAT(TextClient{server}.send("runs\nrooms\n"), has("No run has been") && has("No rooms are open"));
}

TEST_CASE("the menu takes the keys that it lists, and a new level starts with the item") {
    FakeServer server;
    Author author{server, "portals"};
    author.draw("d 2");
    author.press(Key::Escape);
    CHECK_THAT(author.draw("r"), has("is the best route"));
    author.chooseInMenu("Add a level");
    CHECK_THAT(author.draw("dd "), has("Level: 2/2") && has("par 2"));
}

TEST_CASE("a guest is told that a draft is not kept, and is asked before it is lost") {
    FakeServer server;
    Author author{server, "line"};
    CHECK_THAT(author.draw("d "), has("not kept"));
    CHECK_THAT(author.draw("q"), has("Leave, and lose it?"));
    CHECK_THAT(author.draw("y"), has("choose a game"));
    CHECK_THAT(TextClient{server}.send("edit\n"), has("needs a full screen"));
    CHECK(Author{server, "daily"}.goodbye().reason == CloseReason::Refused);
}

}  // namespace
}  // namespace warren::test
