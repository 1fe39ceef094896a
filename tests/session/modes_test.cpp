#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

std::shared_ptr<const game::Game> strip(const std::string& things) {
    return gameOf("1 10\n\nA B 0 1\nI 0 9\n" + things);
}

constexpr const char* kSharedLevel = "0\n1 3\nright\nM 3 7\nI 0 1 1\nI 0 1 5\nN 4\n";

TEST_CASE("coop orbs") {
    Table table{strip("P 0 2\nE 0 0\nI 0 4\n"), "coop", 2};
    table.start();

    SECTION("all start on the start, pass through each other, and have their own power") {
        table.play(0, "dd");
        CHECK_THAT(table.frameOf(0), has("*X2 B$    $*"));
        CHECK_THAT(table.frameOf(1), has("*XA 1$    $*"));
        table.play(1, "ddd");
        CHECK(table.status() == "1 ada 0 powered | 2 bo 1 playing");
    }
    SECTION("there is no pace, and the last item wins for all") {
        CHECK_THAT(table[1].send("dddddddd"), has("The team won the game.\n  1st  bo  "));
        CHECK_THAT(table[0].read(),
                   has("Items remaining: 0") && has("The team won the game.") && has("rematch"));
    }
    SECTION("the dead watch, and the team loses when all are dead") {
        table.play(0, "add");
        table.server().wait(1min);
        CHECK(table.status() == "1 ada 0 dead | 2 bo 0 playing");
        CHECK_THAT(table[0].send("/follow bo\n"), has("*XA* $    $*"));
        CHECK_THAT(table.play(1, "a"), has("The team lost the game."));
    }
    SECTION("the team loses when the last one alive leaves") {
        table.play(0, "a");
        table.play(1, "q");
        CHECK_THAT(table[0].read(), has("bo has left.") && has("The team lost the game."));
    }
    SECTION("the dead cannot come back to life by joining again") {
        CHECK_THAT(table[0].send("a\n/leave\njoin " + table.code() + '\n'), has("You died in this game."));
    }
    SECTION("one may join late") {
        table.play(0, "ddd");
        CHECK_THAT(table.seatAnother(), has("Items remaining: 1") && has("*XA  1    $*"));
    }
}

TEST_CASE("coop portals share the items and the moves, and advance or lose together") {
    Table table{campaignOf({1, 9}, {kSharedLevel, kSharedLevel}), "coop", 2};
    table.start();
    table.play(0, "ww");
    CHECK_THAT(table.frameOf(1), has("Items remaining: 1\nMoves remaining: 2") && has("*~|$ > 1|~*"));
    table.play(1, "aaww");
    CHECK_THAT(table.frameOf(0), StartsWith("Level: 2") && has("*~|$ > $|~*"));
    CHECK(table.status() == "1 ada 1 playing | 2 bo 1 playing");
    table.play(0, "ww");
    CHECK_THAT(table.play(1, "ww"), has("The team lost the game."));
}

TEST_CASE("versus") {
    Table table{strip("P 0 3\nE 0 7\nI 0 5\n"), "versus", 2};
    table.start();
    REQUIRE_THAT(table.frameOf(0), has("* A2* $ X $*"));

    SECTION("players block each other") {
        table.play(0, "d");
        CHECK_THAT(table.frameOf(0), has("* A2* $ X $*"));
    }
    SECTION("a powered player eats an unpowered one, who returns near their start after 3 s") {
        table.play(1, "da");
        table[1].send("a");
        CHECK(table.status() == "1 ada 0 dead | 2 bo 1 powered");
        CHECK_THAT(table[0].read(), has("bo ate ada."));
        table.server().wait(2999ms);
        CHECK_THAT(table.status(), has("dead"));
        table.server().wait(1ms);
        CHECK_THAT(table.frameOf(0), has("* 2A  $ X $*"));
    }
    SECTION("the seventh key after an orb eats nobody") {
        table.play(1, "dawwwwwa");
        CHECK(table.status() == "1 ada 0 playing | 2 bo 0 playing");
    }
    SECTION("someone killed by an enemy keeps their score and returns") {
        table.play(1, "dwwwwwwdddd");
        CHECK(table.status() == "1 ada 0 playing | 2 bo 1 dead");
        table.server().wait(3s);
        CHECK_THAT(table.frameOf(1), has("* 1A    X $*"));
    }
    SECTION("it ends when the items are gone, and the highest score wins") {
        CHECK_THAT(table.play(1, "ddddddd"),
                   has("bo won the game.\n  1st  bo                3 points\n  2nd  ada"));
    }
    SECTION("it ends a minute after the last score") {
        table.server().wait(30s);
        table.play(1, "dd");
        table[1].send("d");
        table.server().wait(59'999ms);
        CHECK(table.room().isUnderWay());
        table.server().wait(1ms);
        CHECK_THAT(table[0].read(), has("Nobody has scored for a minute.") && has("bo won the game."));
    }
    SECTION("ties are shared") {
        table.server().wait(1min);
        CHECK_THAT(table[0].read(), has("ada and bo share the win.") && has("1st  ada") && has("1st  bo"));
    }
    SECTION("someone who has left is out of the way, and cannot win") {
        table.play(1, "dddq");
        table.play(0, "dddd");
        CHECK_THAT(table.frameOf(0), has("*     A X $*"));
        table.server().wait(1min);
        CHECK_THAT(table[0].read(), has("ada won the game.") && has("1 point, left"));
    }
    SECTION("nobody joins late") {
        CHECK_THAT(table.seatAnother(), has("That game has started. To watch it: watch " + table.code()));
    }
}

TEST_CASE("powered players block each other") {
    Table table{gameOf("1 10\n\nA B 0 1\nI 0 9\nP 0 0\nP 0 3\n"), "versus", 2};
    table.start();
    table.play(0, "ad");
    table.play(1, "daa");
    CHECK(table.status() == "1 ada 0 powered | 2 bo 0 powered");
}

TEST_CASE("versus starts eight on the nearest free cells, if there are enough") {
    Table table{gameOf("3 5\n\nA B 1 2\nI 0 0\nE 0 2\n"), "versus", 8};
    table.start();
    CHECK_THAT(table.frameOf(0), has("*$ X5 *\n* 4A26*\n* 837 *"));
    CHECK_THAT(table.seatAnother(), has("has started"));
    Table cramped{gameOf("1 3\n\nA B 0 0\nI 0 2\n"), "versus", 3};
    CHECK_THAT(cramped[0].send("start\n"), has("This board has room for only 2 players."));
}

TEST_CASE("a typed line plays out at ten keys a second, with a frame for each") {
    Table table{strip(""), GENERATE(as<std::string>{}, "versus", "race"), 2};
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
    Table table{strip(""), "race", 1};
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

TEST_CASE("a race") {
    Table table{strip("I 0 3\nE 0 0\n"), "race", 3};

    SECTION("starts after a countdown of 3 s, for which typed keys wait") {
        table[0].send("start\nd");
        table.server().wait(2999ms);
        CHECK_THAT(table[1].read(), has("starts in 3") && has("starts in 1") && !has("Go!"));
        CHECK(table.status() == "1 ada 0 ready | 2 bo 0 ready | 3 cy 0 ready");
        table.server().wait(1ms);
        CHECK_THAT(table.frameOf(0), has("*X2A$     $*"));
    }
    SECTION("gives each a world of their own, with the others as ghosts") {
        table.start();
        table.play(0, "ddd");
        CHECK_THAT(table.frameOf(0), has("Items remaining: 1") && has("*X2  A    $*"));
        CHECK_THAT(table.frameOf(1), has("Items remaining: 2") && has("*XA $1    $*"));
    }
    SECTION("ranks by order of finishing, and ends when nobody is left in it") {
        table.start();
        table.play(2, "dddddddd");
        table.play(1, "a");
        CHECK(table.status() == "1 ada 0 playing | 2 bo 0 out | 3 cy 2 finished");
        CHECK_THAT(table.play(0, "dddddddd"),
                   has("cy won the race.\n  1st  cy                0.7 s, 8 keys\n  2nd  ada ") &&
                       has("  -    bo                did not finish"));
    }
    SECTION("ends a minute after the first finish") {
        table.start();
        table.play(2, "dddddddd");
        table.server().wait(59'899ms);
        CHECK(table.room().isUnderWay());
        table.server().wait(1ms);
        CHECK_FALSE(table.room().isUnderWay());
    }
    SECTION("goes on when someone leaves in the countdown, and a finisher keeps their place") {
        table[0].send("start\n/leave\n");
        table.server().wait(3s);
        table.play(1, "ddddddddq");
        CHECK_THAT(table.play(2, "a"), has("bo won the race.") && has("ada               left"));
    }
}

TEST_CASE("computer players finish a game in every mode, no faster than people may") {
    const auto [name, mode] = GENERATE(table<std::string, std::string>({
        {"arenas/plaza", "versus"},
        {"arenas/plaza", "coop"},
        {"orbs/moat", "coop"},
        {"orbs/moat", "race"},
        {"portals/stroll", "race"},
        {"tutorial/learn-portals", "coop"},
    }));
    const std::string skill = GENERATE(as<std::string>{}, "easy", "hard");
    CAPTURE(name, mode, skill);
    Table table{game::loadGame(WARREN_GAME_FILES "/" + name + ".txt"), mode, 1};
    table[0].send("bot " + skill + "\nstart\n");
    table.server().wait(5min);
    CHECK_THAT(table[0].read(), has(mode == "coop" ? "The team won" : skill + "bot1 won"));
    session::GameTime last = -1s;
    for (const session::Event& event : table.room().run().events()) {
        if (event.kind == session::Event::Kind::Act) {
            REQUIRE(event.time - std::exchange(last, event.time) >= session::Run::kPace);
        }
    }
}

TEST_CASE("several computer players do not waste a team's moves, nor stand still when it cannot win") {
    Table table{game::loadGame(WARREN_GAME_FILES "/portals/origami.txt"), "coop", 1};
    table[0].send("bot easy\nbot hard\nbot hard\nstart\n");
    table.server().wait(5min);
    CHECK_THAT(table[0].read(), has("The team won"));
    Table doomed{gameOf("0\n1 1\nup\nM 4 9\nI 0 1 7\nN 5\n"), "coop", 1};
    doomed[0].send("bot\nstart\n");
    doomed.server().wait(1min);
    CHECK_THAT(doomed[0].read(), has("The team lost"));
}

TEST_CASE("the hard computer player beats the easy one") {
    Table table{game::loadGame(WARREN_GAME_FILES "/arenas/market.txt"),
                GENERATE(as<std::string>{}, "versus", "race"), 1};
    table[0].send("bot easy\nbot hard\nstart\n");
    table.server().wait(5min);
    CHECK_THAT(table[0].read(), has("hardbot1 won"));
}

}  // namespace
}  // namespace warren::test
