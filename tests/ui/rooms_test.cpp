#include "common/text.hpp"
#include "server/ui/line/line_printer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

std::shared_ptr<const game::Game> shortBoard() {
    return gameOf("1 4\n\nA B 0 0\nI 0 3\n");
}

TEST_CASE("taking a seat gives a code and a token, on a line of their own") {
    FakeServer server;
    TextClient client{server};
    CHECK_THAT(client.send(GENERATE(as<std::string>{}, "play line\n", "host line race\n")),
               Catch::Matchers::Matches(
                   R"(\nRoom [ACEFHJKMNPRTUWXY3479]{5}\. To come back to it: resume \w{20}\n(.|\n)*)"));
}

TEST_CASE("a waiting room") {
    Table table{shortBoard(), "coop", 2};
    TextClient visitor{table.server()};

    SECTION("shows its code, how to join, and who is in") {
        CHECK_THAT(visitor.send("join " + lowered(table.code()) + '\n'),
                   has("warren connect example.org:7420 --join " + table.code()) &&
                       has("1 ada (host)\n2 bo\n3 guest3\n"));
        CHECK(table[0].read() == "\nguest3 takes seat 3.\nwarren> ");
    }
    SECTION("is listed") {
        CHECK_THAT(visitor.send("rooms\n"), has(table.code() + "  coop    2/8  waiting  ada"));
        CHECK_THAT(visitor.send("who\n"),
                   has("waiting for game in room " + table.code()) && has("in the lobby"));
    }
    SECTION("seats eight") {
        table[0].send("bot\nbot\nbot\nbot\nbot\nbot hard\n");
        CHECK_THAT(visitor.send("join " + table.code() + '\n'), StartsWith("Every seat is taken."));
    }
    SECTION("obeys only its host") {
        CHECK(table[1].send(GENERATE(as<std::string>{}, "start\n", "bot\n", "kick ada\n")) ==
              "Only the host, ada, can do that.\nwarren> ");
    }
    SECTION("lets the host send someone out, for good") {
        table[0].send("kick BO\n");
        CHECK_THAT(table[1].read(), has("The host has sent you out"));
        CHECK_THAT(table[1].send("join " + table.code() + '\n'), has("sent you out"));
        CHECK_THAT(table[1].send("resume " + table.token(1) + '\n'), has("No seat is kept"));
    }
    SECTION("gets a new host when its host leaves or drops") {
        GENERATE(false, true) ? table.drop(0) : static_cast<void>(table[0].send("leave\n"));
        CHECK_THAT(table[1].read(), has("bo is now the host."));
        CHECK_THAT(table[1].send("start\n"), has("Enter input: "));
    }
    SECTION("is freed when only computer players and watchers are left") {
        visitor.send("watch " + table.code() + '\n');
        table[0].send("bot\nleave\n");
        table[1].send("quit\n");
        CHECK_THAT(visitor.read(), has("The room has closed."));
        CHECK(table.server().app().rooms().count() == 0);
    }
    SECTION("has a rematch without anyone leaving") {
        table.start();
        table.play(0, "ddd");
        CHECK_THAT(table[1].read(), has("The team won") && has("Waiting for ada to start a rematch."));
        table.start();
        CHECK_THAT(table[1].read(), has("*A  $*"));
    }
}

TEST_CASE("what cannot be hosted or started is refused with advice") {
    FakeServer server;
    TextClient client{server};
    CHECK_THAT(client.send("host line\n"), has("host GAME coop|versus|race"));
    CHECK_THAT(client.send("host demo versus\n"), has("There is no versus mode for portals."));
    CHECK(server.app().rooms().count() == 0);
    CHECK_THAT(client.send("host line versus\nstart\n"), has("This needs two players."));
    CHECK_THAT(client.send("play line\n"), has("leave this room first"));
}

TEST_CASE("a private room is unlisted, and opens by its code") {
    FakeServer server;
    TextClient host{server};
    TextClient other{server};
    const std::string code = wordAfter(
        host.send(GENERATE(as<std::string>{}, "host line coop PRIVATE\n", "play line private\n")), "\nRoom ");
    CHECK_THAT(other.send("rooms\nwho\n"), !has(code) && has("in a private room"));
    CHECK_THAT(other.send("watch " + code + "\nwho\n"), has("Watching: guest2"));
}

TEST_CASE("watching a solo game") {
    FakeServer server;
    TextClient player{server};
    TextClient watcher{server};
    const std::string code = wordAfter(player.send("play line\n"), "\nRoom ");
    REQUIRE_THAT(watcher.send("watch " + code + '\n'), has("*A  $*"));

    SECTION("moves nothing, and leaves its transcript exact") {
        watcher.send("d\ndd\nsay boo\n/undo\n");
        CHECK(player.send("a") == "Score: 0\nItems remaining: 1\n******\n*A  $*\n******\nEnter input: ");
    }
    SECTION("lets the two talk once the player has used a command") {
        player.send("/say hello\n");
        CHECK_THAT(watcher.send("say hi\n"), has("<guest1> hello"));
        CHECK(player.read() == "\n<guest2> hi\nEnter input: ");
    }
    SECTION("shows the latest state, at most four times a second") {
        player.send("dad");
        server.wait(249ms);
        CHECK(watcher.read().empty());
        player.send("d");
        server.wait(1ms);
        CHECK(watcher.read() == "\nScore: 0\nItems remaining: 1\n******\n*  A$*\n******\nwarren> ");
    }
    SECTION("shows the ending") {
        player.send("ddd");
        CHECK_THAT(watcher.read(),
                   has("*   A*") && has("guest1 won the game.") && has("The room has closed."));
    }
}

TEST_CASE("a watcher can switch whose view they follow") {
    Table table{shortBoard(), "coop", 2};
    table.start();
    table.play(1, "d");
    TextClient text{table.server()};
    CHECK_THAT(text.send("watch " + table.code() + '\n'), has("*A2 $*"));
    CHECK_THAT(text.send("2\n"), has("*1A $*"));
    NativeClient screen{table.server(), {Display::FullScreen, "", "watch " + table.code()}};
    screen.type("dw\x1b[C");
    CHECK_THAT(screen.screen(), has("*1A $*") && has("Following bo."));
    table.play(1, "q");
    CHECK_THAT(screen.screen(), has("*A  $*") && has("Following ada."));
}

TEST_CASE("chat") {
    Table table{shortBoard(), "coop", 2};
    TextClient lobby{table.server()};
    TextClient neighbour{table.server()};
    lobby.send("\n");

    SECTION("stays in the lobby, or in its room") {
        neighbour.send("say out here\n");
        table[0].send("say in here\n");
        CHECK(lobby.read() == "\n<guest4> out here\nwarren> ");
        CHECK(table[1].read() == "\n<ada> in here\nwarren> ");
    }
    SECTION("carries no control characters, from any client") {
        table[0].send("say a\x1b[2J\x07\xc2\x9b é世\n");
        CHECK(table[1].read() == "\n<ada> a é世\nwarren> ");
        const NativeClient native{table.server(), {Display::Print, "e\x1b[1m", "say \x1b[2J\r\nx"}};
        CHECK(lobby.read() == "\n<e?[1m> ?[2J??x\nwarren> ");
    }
    SECTION("can be muted, even through a change of name") {
        table[1].send("mute ada\n");
        table[0].send("name eve\nsay boo\n");
        CHECK_THAT(table[1].send("unmute eve\n"), !has("boo"));
        table[0].send("say sorry\n");
        CHECK_THAT(table[1].read(), has("<eve> sorry"));
    }
    SECTION("has limits on length and rate") {
        CHECK_THAT(table[0].send("say " + std::string(201, 'x') + '\n'), has("at most 200"));
        for (int i = 0; i < 10; ++i) {
            table[0].send("say hi\n");
        }
        CHECK_THAT(table[0].send("say hi\n"), StartsWith("You are talking too fast. Try again in 1 second."));
    }
    SECTION("leaves a half-typed line on a full screen alone, even when a game starts") {
        NativeClient client{table.server(), {Display::FullScreen, "cy", "join " + table.code()}};
        client.type("thalf 世");
        table[0].send("say hey\nstart\n");
        CHECK_THAT(client.screen(), has("Say: half 世_") && has("<ada> hey") && has("*A  $*"));
        client.type("d\r");
        CHECK_THAT(table[1].read(), has("<cy> half 世d"));
        CHECK_THAT(client.screen(), has("*A  $*"));
    }
}

TEST_CASE("coming back") {
    Table table{shortBoard(), "coop", 2};
    table.start();
    table.play(1, "d");
    TextClient again{table.server()};
    const std::string resume = "resume " + lowered(table.token(1)) + '\n';

    SECTION("gives a dropped player their seat and their name") {
        table.drop(1);
        CHECK(table.status() == "1 ada 0 playing | 2 bo 0 away");
        table.server().wait(9min);
        CHECK_THAT(again.send(resume), has("*1A $*") && has("2 bo 0 playing"));
        table.server().wait(1h);
        CHECK_THAT(again.send("dd"), has("The team won"));
    }
    SECTION("replaces a stale connection") {
        CHECK_THAT(again.send(resume), has("2 bo 0 playing"));
        CHECK_THAT(table[1].send("d"), EndsWith("Your seat has been resumed from another connection.\n"));
        CHECK(table[1].endpoint().isClosed());
        table.drop(1);
        CHECK_THAT(again.send("w"), has("*1A $*") && has("2 bo 0 playing"));
    }
    SECTION("is not spoilt by a namesake") {
        table.drop(1);
        CHECK_THAT(again.send("name BO\njoin " + table.code() + '\n'), has("A seat there is kept for BO."));
    }
    SECTION("does not lift a mute") {
        table[0].send("/mute bo\n");
        again.send(resume + "/say boo\n");
        CHECK_THAT(table[0].read(), !has("bo is back.") && !has("boo"));
    }
    SECTION("is possible for ten minutes while others play on") {
        table.drop(1);
        table.server().wait(10min);
        CHECK_THAT(table[0].read(), has("bo did not come back."));
        CHECK_THAT(again.send(resume), has("No seat is kept"));
    }
    SECTION("is slowed down for an address that guesses") {
        for (int i = 0; i < 5; ++i) {
            CHECK_THAT(TextClient{table.server()}.send("join ZZZZZ\nresume nonsense\n"), !has("Too many"));
        }
        CHECK_THAT(again.send(resume), StartsWith("Too many wrong codes or tokens. Try again in 3 seconds."));
        CHECK_THAT(TextClient(table.server(), "elsewhere").send(resume), has("*1A $*"));
        table.server().wait(3s);
        CHECK_THAT(again.send(resume), has("*1A $*"));
    }
}

TEST_CASE("a client that does not read") {
    Table table{gameOf("40 40\n\nA B 0 0\nI 0 2\n"), "coop", 2};
    NativeClient screen{table.server(), {Display::FullScreen, "", "watch " + table.code()}};
    table.start();

    SECTION("misses others' frames, which cost nothing meanwhile") {
        const std::size_t before = screen.bytesExchanged();
        for (int i = 0; i < 500; ++i) {
            table.play(0, "da");
        }
        table.play(0, "d");
        CHECK(table[1].read().size() < 5000);
        CHECK_THAT(screen.screen(), has("*2A$ "));
        CHECK(screen.bytesExchanged() - before < 1000);
    }
    SECTION("stays, and is shown the last game's end, however many have piled up") {
        for (int i = 0; i < 1000; ++i) {
            table[0].send("dd\nstart\n");
            table.server().wait(100ms);
        }
        table[0].send("dd\n");
        const std::string piled = table[1].read();
        CHECK_THAT(piled,
                   has("left out, since your connection") && has("Waiting for ada to start a rematch."));
        CHECK(piled.size() < ui::LinePrinter::kLargestBacklog + 5000);
        CHECK_FALSE(table[1].endpoint().isClosed());
    }
}

TEST_CASE("the results of eight fit the usual terminal") {
    FakeServer server{game::Catalogue{{{"wide", gameOf("3 9\n\nA B 1 1\nI 0 8\n")}}}};
    NativeClient host{server, {Display::FullScreen, "sixteen-letters!", "host wide versus"}};
    host.type("s" + std::string(GENERATE(6U, 7U), '\r') + "\x1b[H\r");
    server.wait(1min);
    CHECK_THAT(host.screen(),
               has("won the game.") && has("1st") && has("> Start a rematch") && has("Leave the room"));
}

TEST_CASE("a host's results keep their winner, and the cursor its choice, as people ask to come in") {
    FakeServer server{game::Catalogue{{{"wide", gameOf("3 9\n\nA B 1 1\nI 0 8\n")}}}};
    NativeClient host{server, {Display::FullScreen, "ada", "host wide versus"}};
    const std::string code = wordAfter(host.screen(), "Room ");
    TextClient watcher{server};
    watcher.send("watch " + code + '\n');
    host.type("s" + std::string(GENERATE(4U, 6U), '\r') + "\x1b[H\r");
    server.wait(1min);
    host.type("\x1b[F\x1b[A\rsss\r");
    CHECK_THAT(host.screen(), has("(locked)") && has("> More..."));
    TextClient{server}.send("join " + code + '\n');
    CHECK_THAT(host.screen(),
               has("won the game.") && has("Let someone in...") && has("> More...") && has("Leave the room"));
}

TEST_CASE("the menus host a game, fill a seat, start it, and show the results") {
    FakeServer server;
    NativeClient host{server, {Display::FullScreen, "ada", ""}};
    host.type("\x1b[H\r\rs\r\r");
    const std::string code = wordAfter(host.screen(), "Room ");
    CHECK_THAT(host.screen(), has("versus, line") && has("--join " + code));
    CHECK(host.token().size() == 20);

    NativeClient guest{server, {Display::FullScreen, "bo", ""}};
    guest.type("\x1b[H\rs\r");
    CHECK_THAT(guest.screen(), has("> " + code));
    guest.type("\r\r");
    CHECK_THAT(host.screen(), has("1 ada (host) | 2 bo"));
    host.type("\r");
    server.wait(3s);
    guest.type("d");
    server.wait(1s);
    guest.type("d");
    CHECK_THAT(host.screen(), has("*A  2*") && has("bo won the game."));
    server.wait(3s);
    CHECK_THAT(host.screen(), has("1st  bo") && has("> Start a rematch"));
    host.type("s\r");
    CHECK_THAT(guest.screen(), has("3 easybot1"));
    guest.type("\x1b[F\r");
    CHECK_THAT(guest.screen(), has("> Join") && !has("2 bo"));
    CHECK(guest.token().empty());
}

}  // namespace
}  // namespace warren::test
