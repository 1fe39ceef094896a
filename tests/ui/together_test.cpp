#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

std::shared_ptr<const game::Game> longStrip(const std::string& things) {
    return gameOf("1 10\n\nA B 0 1\nI 0 9\n" + things);
}

TEST_CASE("what a team is told") {
    Table table{longStrip("E 0 0\nI 0 4\n"), "coop", 2};
    table.start();

    SECTION("a win, by everyone") {
        CHECK_THAT(table[1].send("dddddddd"), has("The team won the game.\n  1st  bo  "));
        CHECK_THAT(table[0].read(),
                   has("Items remaining: 0") && has("The team won the game.") && has("rematch"));
    }
    SECTION("a death, after which one may follow the others but not join again") {
        table.play(0, "a");
        CHECK(table.status() == "1 ada 0 dead | 2 bo 0 playing");
        CHECK_THAT(table[1].send("/follow ada\n"), has("ada died.") && has("once your own game is over"));
        CHECK_THAT(table[0].send("/follow bo\n"), has("*XA  $    $*"));
        CHECK_THAT(table[0].send("/leave\njoin " + table.code() + '\n'), has("You died in this game."));
    }
    SECTION("a loss, when the last one alive quits") {
        table.play(0, "a");
        table.play(1, "q");
        CHECK_THAT(table[0].read(), has("bo has left.") && has("The team lost the game."));
    }
}

TEST_CASE("what rivals are told") {
    Table table{longStrip("P 0 3\nE 0 7\nI 0 5\n"), "versus", 2};
    table.start();

    SECTION("who ate whom") {
        table.play(1, "daa");
        CHECK(table.status() == "1 ada 0 dead | 2 bo 1 powered");
        CHECK_THAT(table[0].read(), has("bo ate ada."));
    }
    SECTION("the winner and the points") {
        CHECK_THAT(table.play(1, "ddddddd"),
                   has("bo won the game.\n  1st  bo                3 points\n  2nd  ada"));
    }
    SECTION("a tie") {
        table.server().wait(1min);
        CHECK_THAT(table[0].read(), has("Nobody has scored for a minute.") &&
                                        has("ada and bo share the win.") && has("1st  bo"));
    }
    SECTION("who left") {
        table.play(1, "dddq");
        table.server().wait(1min);
        CHECK_THAT(table[0].read(), has("ada won the game.") && has("1 point, left"));
    }
    SECTION("how to watch, if they come late") {
        CHECK_THAT(table.seatAnother(), has("That game has started. To watch it: watch " + table.code()));
    }
}

TEST_CASE("what racers are told") {
    Table table{longStrip("E 0 0\n"), "race", 4};
    table.start();
    CHECK_THAT(table[1].read(), has("starts in 3") && has("starts in 1") && has("Go!"));
    table.play(2, "dddddddd");
    table.play(1, "a");
    table.play(3, "q");
    CHECK_THAT(table.play(0, "dddddddd"),
               has("cy finished 1st. The race ends in a minute.") && has("bo is out.") &&
                   has("cy won the race.\n  1st  cy                0.7 s, 8 keys\n  2nd  ada ") &&
                   has("  -    bo                did not finish") && has("di                left"));
}

TEST_CASE("a watcher is told the result when the last person leaves a race that they have won") {
    Table table{longStrip(""), "race", 1};
    table[0].send("bot\n");
    table.start();
    TextClient watcher{table.server()};
    watcher.send("watch " + table.code() + '\n');
    table.play(0, "ddddddddq");
    CHECK_THAT(watcher.read(),
               has("  1st  ada") && EndsWith("ada won the race. The room has closed.\nwarren> "));
}

TEST_CASE("a typed line plays out at ten keys a second, with a frame for each") {
    Table table{longStrip(""), GENERATE(as<std::string>{}, "versus", "race"), 2};
    table.start();
    table[1].read();
    std::string output = table[1].send("ddddd\n");
    for (int keys = 1; keys < 5; ++keys) {
        table.server().wait(99ms);
        output += table[1].read();
        CHECK(std::ranges::count(output, '$') == keys);
        table.server().wait(1ms);
        output += table[1].read();
    }
    CHECK(std::ranges::count(output, '$') == 5);
}

TEST_CASE("a held key stops when it is released") {
    Table table{longStrip(""), "race", 1};
    NativeClient client{table.server(), {Display::FullScreen, "bo", "join " + table.code()}};
    table[0].send("start\n");
    client.type("dddd");
    table.server().wait(3s);
    CHECK_THAT(client.screen(), has("* A       $*"));
    for (int i = 0; i < 10; ++i) {
        client.type("d");
        table.server().wait(25ms);
    }
    table.server().wait(5s);
    CHECK_THAT(client.screen(), has("* 1   A   $*"));
}

}  // namespace
}  // namespace warren::test
