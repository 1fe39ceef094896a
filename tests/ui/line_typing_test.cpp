#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("in a game with others, a line that starts with say") {
    Table table{gameOf("3 6\n\nA B 0 2\nI 0 5\n"), GENERATE("coop", "versus", "race"), 2};
    table.start();
    table.server().wait(1s);
    table[0].read();
    const std::string before = table.frameOf(1);

    SECTION("is chat, wherever it is split") {
        const std::string line =
            GENERATE("say quick question\n", " say quick question\n", "  /say quick question\n",
                     "Say: quick question\n", "SAY quick question\r\n");
        const std::size_t split = GENERATE(range(0U, 5U));
        table[1].send(line.substr(0, split));
        table.server().wait(50ms);
        table[1].send(line.substr(split));
        table.server().wait(1s);
        CHECK_THAT(table[0].read(), has("<bo> quick question"));
        CHECK(table.frameOf(1) == before);
    }
    SECTION("is chat even if it comes so slowly that its first letters are played") {
        for (const char letter : std::string{"say quick\n"}) {
            table[1].send({&letter, 1});
            table.server().wait(200ms);
            table[1].read();
        }
        CHECK_THAT(table[0].read(), has("<bo> quick") && !has("left"));
    }
}

TEST_CASE("keys that only begin like say are played, in order") {
    Table table{gameOf("3 6\n\nA B 0 2\nI 0 5\n"), "coop", 1};
    table.start();

    SECTION("after a moment, if nothing follows") {
        CHECK(table[0].send("s").empty());
        table.server().wait(100ms);
        CHECK_THAT(table[0].read(), has("*     $*\n*  A   *\n") && EndsWith("Enter input: "));
    }
    SECTION("at once, with a frame and a prompt each, if something else does") {
        CHECK_THAT(table[0].send("sas\n"), has("*  A   *\n*      *\n********\nEnter input: ") &&
                                               has("* A    *\n*      *\n********\nEnter input: ") &&
                                               EndsWith("* A    *\n********\nEnter input: "));
    }
    SECTION("at once, later in a line") {
        CHECK_THAT(table[0].send("ws"), has("*     $*\n*  A   *\n"));
    }
    SECTION("at the end of input") {
        table[0].send("s");
        CHECK_THAT(table[0].hangUp(), has("*     $*\n*  A   *\n"));
    }
}

TEST_CASE("keys that waited for say still wait for their turns") {
    Table table{gameOf("3 6\n\nA B 0 2\nI 0 5\n"), "race", 2};
    table.start();
    std::string output = table[1].send("saq\n");
    for (int turn = 0; turn < 3; ++turn) {
        table.server().wait(100ms);
        output += table[1].read();
    }
    CHECK_THAT(output, has("\n* A    *\n") && has("You have left the room."));
}

TEST_CASE("in a solo game, say is three keys") {
    FakeServer server;
    TextClient client{server};
    client.send("play line\n");
    CHECK_THAT(client.send("s"), has("*A  $*"));
    CHECK_THAT(client.send("\nsay d\n"), has("Invalid input.") && has("* A $*"));
}

TEST_CASE("a line that is not UTF-8 is refused, with the cause") {
    FakeServer server;
    TextClient client{server};
    const std::string line =
        GENERATE("say \xc4\xe3\xba\xc3\n", "say caf\xe9\n", "name Zo\xeb\n", "say \x82\xb1\x82\xf1\n");
    CHECK_THAT(client.send(line), StartsWith("What you typed is not UTF-8."));
    CHECK_THAT(client.send("say caf\xe9\x7f\xc3\xa9\n"), has("> café\n"));
}

}  // namespace
}  // namespace warren::test
