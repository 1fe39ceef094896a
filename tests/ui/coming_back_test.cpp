#include "tests/support/catch.hpp"
#include "tests/support/solo_play.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

game::Catalogue yardAndOthers() {
    return game::Catalogue{{{"field", gameOf("3 6\n\nA B 1 0\nI 1 5\nE 2 3\n")},
                            {"line", gameOf("# The line\n1 4\n\nA B 0 0\nI 0 3\n")},
                            {"tour", smallCatalogue().find("demo").game}}};
}

struct AtHome {
    std::string operator()(std::string_view keys) { return typeOn(server, client, keys); }

    FakeServer server{yardAndOthers()};
    NativeClient client{server, {Display::FullScreen, "", ""}, "client-remembers\n"};
};

TEST_CASE("the home menu previews a game, marks progress, and opens on the next game worth playing") {
    AtHome type;
    CHECK_THAT(type(""), has("Welcome!") && has("> field") && has("*A    $*") && has("orbs, 3x6"));
    CHECK_THAT(type("s"), has("The line") && has("*A  $*") && !has("*A    $*"));
    type("\rddd");
    CHECK_THAT(type("q"),
               has("1 of 3 games won, 1 at par.") && has("line             at par, 3") && has("> tour"));
    CHECK_THAT(type("\rqq"), has("> tour             tried"));
    type("ww\rwdddddw");
    CHECK_THAT(type("sq"), has("field            won in 8") && has("> tour"));
}

TEST_CASE("a client that cannot place a preview is sent none") {
    FakeServer server;
    CHECK_THAT((NativeClient{server, {Display::FullScreen, "", ""}}.screen()),
               has("> demo") && !has("portals"));
}

TEST_CASE("a win offers the next game, the review, the replay and another try, and each screen leads back") {
    AtHome type;
    const std::string offers = "n next game  e review  v replay  r try again";
    CHECK_THAT(type("\rwdddddaads"), has("Score: 0"));
    CHECK_THAT(type("d"), has(offers) && has("11 keys, 6 over par (5)."));
    CHECK_THAT(type("v"), has("Replay of field"));
    CHECK_THAT(type("q"), has(offers));

    CHECK_THAT(type("e"), has("1 of 3: move 1 cost 2; right was best") && has("*::::::*") &&
                              has("*A+++#$*") && has("> move 1 cost 2"));
    CHECK_THAT(type("d"), has("2 of 3: move 7 cost 2; down was best") && has("*   ::A*"));
    CHECK_THAT(type("aa"), has("3 of 3: move 8 cost 2"));
    SECTION("Esc") {
        CHECK_THAT(type("\x1b"), has(offers));
        CHECK_THAT(type("r"), has("*A    $*") && has("h hint"));
        type("ddddd");
        CHECK_THAT(type("n"), has("*A  $*") && has("The line"));
    }
    SECTION("playing on from a move is unranked") {
        CHECK_THAT(type("\r"), has("*    A *") && has("h hint"));
        CHECK_THAT(type("ds"), has("9 keys, 4 over par") && has("Unranked, since it had help."));
        CHECK_THAT(type("q"), has("3 of 3: move 8 cost 2"));
        CHECK_THAT(type("q"), has("choose a game"));
    }
}

TEST_CASE("a lost game can be reviewed, and then still taken back") {
    AtHome type;
    CHECK_THAT(type("\rddds"), has("e review  u undo  r try again") && !has("next game"));
    CHECK_THAT(type("e"), has("move 4 cost the win") && has("Lost after 4 keys."));
    CHECK_THAT(type("qu"), has("*   A $*"));
}

TEST_CASE("a campaign pauses at each cleared level, and offers the levels that have been reached") {
    AtHome type;
    const std::shared_ptr<const game::Game> tour = smallCatalogue().find("demo").game;
    type("ss\r");
    const std::string paused = type(bestKeysOf(*tour->level(0)) + "wwd");
    CHECK_THAT(paused, has("Level 1 of 2 cleared") && has("exactly par!") && has("> Go on to level 2"));
    SECTION("no key that was still on its way is played") {
        type("\r");
        CHECK_THAT(type(bestKeysOf(*tour->level(1))), has("12 moves: exactly par!"));
    }
    SECTION("practice") {
        CHECK_THAT(type("s\r"), has("  Level 1: par") && has("> Level 2: par"));
        CHECK_THAT(type("\r"), has("Leave this game, and practise that level?"));
        CHECK_THAT(type("y"), has("Level: 2") && has("practice: tour, level 2"));
        CHECK_THAT(type(bestKeysOf(*tour->level(1))), has("You won the game.") && has("p practise"));
    }
    SECTION("practice from a game that was played on from a review") {
        CHECK_THAT(type("\rqye"), has("play on from here"));
        type("\r\x1b");
        CHECK_THAT(type("ssssss\r"), has("> Level 2: par"));
        CHECK_THAT(type("\ry"), has("practice: tour, level 2"));
    }
}

TEST_CASE("leaving a replay returns to the list that it was chosen from") {
    AtHome type;
    winLine(type.server, "ada", "ddd");
    CHECK_THAT(type("www\r"), has("Scores, replays and practice\n"));
    CHECK_THAT(type("ssss\r"), has("Recent runs\n"));
    CHECK_THAT(type("\r"), has("Replay of line"));
    CHECK_THAT(type("q"), has("Recent runs\n"));
    CHECK_THAT(type("q"), has("> Recent runs"));
}

TEST_CASE("the review of today's puzzle asks first") {
    AtHome type;
    type.server.store().puzzles().add("2030-01-01", gameOf("2 4\n\nA B 0 0\nI 0 3\nE 1 1\n"));
    CHECK_THAT(type("ww\r"), has("Items remaining"));
    CHECK_THAT(type(GENERATE("dq", "ds")),
               has("e review") && has("To paste to friends: Warren 2030-01-01: not solved yet"));
    CHECK_THAT(type(GENERATE("e", "qw\r\r")), has("After a review, no later run of yours"));
    CHECK_THAT(type("y"), has("play on from here"));
}

}  // namespace
}  // namespace warren::test
