#include "server/match/run_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

game::Catalogue eveningCatalogue() {
    return game::Catalogue{{{"demo", game::loadGame(WARREN_GAME_FILES "/demo_game1.txt")},
                            {"line", gameOf("1 4\n\nA B 0 0\nI 0 3\n")},
                            {"arenas/field", gameOf("3 5\n\nA B 1 0\nI 1 4\n")},
                            {"arenas/yard", gameOf("4 4\n\nA B 0 0\nI 3 3\n")}}};
}

TEST_CASE("a room lasts through games and modes, with a tally") {
    FakeServer server{eveningCatalogue()};
    auto ada = std::make_unique<TextClient>(server);
    auto bo = std::make_unique<TextClient>(server);
    const std::string opened = ada->send("name ada\nhost line coop private\n");
    const std::string token =
        wordAfter(bo->send("name bo\njoin " + wordAfter(opened, "\nRoom ") + '\n'), "resume ");

    CHECK_THAT(ada->send("start\n/game line race\n"), has("The next game is line, race."));
    const std::string first = ada->send("ddd\n");
    CHECK_THAT(first, has("The team won the game.") && has("Wins after 1 round: ada 1, bo 1") &&
                          has("'start' for the next game"));
    CHECK_THAT(ada->send("game demo versus\ngame nothing\n"),
               has("no versus mode for portals") && has("no game called"));

    ada->send("start\n");
    server.wait(3s);
    bo->send("/name bob\n");
    for (int key = 0; key < 3; ++key) {
        bo->send("d");
        server.wait(100ms);
    }
    server.wait(1min);
    CHECK_THAT(ada->send("game demo\n"),
               has("bob won the race.") && has("Wins after 2 rounds: bob 2, ada 1") && has("demo, race."));

    ada.reset();
    bo.reset();
    server.restart(eveningCatalogue());
    CHECK_THAT(answerTo(server, "resume " + token + "\nstart"),
               has("(private): next is race, demo") && has("bob won the race.") &&
                   has("Wins after 2 rounds: bob 2, ada 1") && has("Level: 1"));
    CHECK_THAT(answerTo(server, "runs\nreplay " + wordAfter(first, "replay ")),
               has("No run has been finished") && has("1 ada 0 playing"));
    CHECK_THAT(adminAnswerTo(server, "results"), has(",\"line\",coop,1,\"ada\",won,,1,,\n") &&
                                                     has(",\"line\",coop,2,\"bo\",won,,0,,\n") &&
                                                     has(",\"line\",race,2,\"bob\",won,1,1,3,0.200\n") &&
                                                     has(",\"line\",race,1,\"ada\",lost,,0,,\n"));
}

TEST_CASE("a ghost leaves a room whose game changes") {
    FakeServer server{eveningCatalogue()};
    winLine(server, "ada", "ddd", 1s);
    TextClient client{server};
    client.send("ghost line\n");
    server.wait(2min);
    CHECK_THAT(client.send("game yard\nbot\nstart\n"), has("ghost1 has left.") && has("2 easybot1 0 ready"));
}

TEST_CASE("versus starts with a countdown, which is no part of its run") {
    Table table{gameOf("1 4\n\nA B 0 0\nI 0 2\n"), "versus", 2};
    CHECK_THAT(table[0].send("start\n"), has("1 ada 0 ready"));
    table[1].send("d");
    table.server().wait(3s - 1ms);
    CHECK_THAT(table[0].read(), has("starts in 3...") && has("starts in 1...") && !has("Go!"));
    CHECK(table.room().isUnderWay());
    table.server().wait(1ms);
    CHECK_THAT(table[0].read(), has("Go!") && has("bo won the game."));
    CHECK_THAT(writeRunFile(table.server().savedRun(table.room().run()->id())),
               has("\n\n0 2 key right\nchecksum"));
    CHECK_THAT(answerTo(table.server(), "runs"), has("bo won the game. (bo 1, ada 0)"));
}

TEST_CASE("leaving during a countdown leaves a run that can be played again") {
    Table table{gameOf("2 4\n\nA B 0 0\nI 0 3\n"), "versus", 2};
    table[0].send("start\n");
    table[1].send("q");
    table.server().wait(3s);
    CHECK_THAT(table.play(0, "ddd"), has("ada won the game."));
    CHECK_THAT(answerTo(table.server(), "replay " + table.room().run()->id() + "\nnext 99"),
               has("ada won the game."));
}

TEST_CASE("a race ends though a player idles and nobody finishes") {
    Table table{gameOf("1 5\n\nA B 0 1\nE 0 0\nI 0 4\n"), "race", 2};
    table.start();
    table.play(0, "a");
    table.server().wait(55s);
    CHECK_THAT(table[1].read(), has("The race ends in 10 seconds, unless someone moves."));
    table[1].send("d");
    table.server().wait(60s - 1ms);
    CHECK(table.room().isUnderWay());
    table.server().wait(1ms);
    CHECK_THAT(table[0].read(), has("Nobody has moved for a minute.") && has("Nobody finished the race.") &&
                                    has("ada 0, bo 0"));
    CHECK_THAT(answerTo(table.server(), "replay " + table.room().run()->id() + "\nnext 99"),
               has("Nobody finished the race."));
}

TEST_CASE("play now") {
    FakeServer server{eveningCatalogue()};
    TextClient ada{server};
    ada.send("name ada\n");

    SECTION("gathers those who come within ten seconds, and fills up with computer players") {
        CHECK_THAT(ada.send("play now\n"), has("versus, arenas/field") && has("It starts in a few seconds"));
        server.wait(9s);
        TextClient bo{server};
        CHECK_THAT(bo.send("name bo\nplay NOW\n"), has("1 ada (host)"));
        server.wait(1s);
        CHECK_THAT(bo.read(), has("1 ada 0 ready") && has("3 easybot1") && has("4 hardbot1"));
        CHECK_THAT(answerTo(server, "play now"), has("versus, arenas/yard"));
        server.wait(1min);
        TextClient cy{server};
        CHECK_THAT(cy.send("play now\n"), has("1 ada (host)") && has("It starts in a few seconds"));
        server.wait(10s);
        CHECK_THAT(cy.read(), has("The game starts in 3..."));
    }
    SECTION("opens one room for two who ask at the same moment") {
        TextClient bo{server};
        for (TextClient* client : {&ada, &bo}) {
            std::string_view line = "play now\n";
            client->endpoint().receive(line);
        }
        server.wait();
        CHECK_THAT(ada.read(), has("takes seat 2"));
        CHECK(server.app().rooms().count() == 1);
    }
    SECTION("takes an open room, but not twice") {
        ada.send("host yard versus\n");
        TextClient bo{server};
        CHECK_THAT(bo.send("play now\n"), has("Waiting for ada") && has("If ada does not start, leave"));
        CHECK_THAT(bo.send("leave\nplay now\n"), has("It starts in a few seconds"));
    }
    SECTION("takes no room that is private, locked, of another mode, or whose host may have gone to sleep") {
        const auto [opening, time] = GENERATE(table<std::string, Duration>({{"host yard versus private", 0s},
                                                                            {"host yard versus\nlock", 0s},
                                                                            {"host yard race", 0s},
                                                                            {"host yard versus", 2min}}));
        ada.send(opening + '\n');
        server.wait(time);
        CHECK_THAT(answerTo(server, "play now"), has("It starts in a few seconds"));
    }
    SECTION("still plays a game that is called that") {
        server.app().replace(game::Catalogue{{{"now", gameOf("1 4\n\nA B 0 0\nI 0 3\n")}}}, {});
        CHECK_THAT(ada.send("play now\n"), has("*A  $*"));
    }
    SECTION("says so if there is no game for it") {
        server.app().replace(game::Catalogue{{}}, {});
        CHECK_THAT(ada.send("play now\n"), has("no game for versus"));
    }
}

TEST_CASE("a watcher comes back with a token") {
    FakeServer server;
    auto ada = std::make_unique<TextClient>(server);
    auto bo = std::make_unique<TextClient>(server);
    const std::string code =
        wordAfter(ada->send(GENERATE("host line coop\nstart\nd", "play line\nd")), "\nRoom ");
    const std::string token = wordAfter(bo->send("watch " + code + "\nname bo\n"), "resume ");

    SECTION("under their name, after a restart") {
        server.app().stop();
        ada.reset();
        bo.reset();
        server.restart(smallCatalogue());
        CHECK_THAT(answerTo(server, "resume " + token + "\nname"),
                   has("Watching The line") && has("* A $*") && has("You are bo."));
    }
    SECTION("in place of a connection that has not noticed its end") {
        CHECK_THAT(answerTo(server, "resume " + token + "\nwho"), has("Watching: bo\n"));
        CHECK(bo->endpoint().isClosed());
    }
    SECTION("but not after leaving") {
        bo->send("leave\n");
        CHECK_THAT(answerTo(server, "resume " + token), has("No seat is kept"));
    }
}

TEST_CASE("a line client sees the latest chat under each frame for a while") {
    Table table{gameOf("2 9\n\nA B 0 0\nI 0 8\n"), "coop", 2};
    table.start();
    table[0].send("say one\nsay two\nsay three\nsay four\n");
    table.server().wait(14s);
    table[1].read();
    CHECK_THAT(table[1].send("d"), EndsWith("*\n| <ada> two\n| <ada> three\n| <ada> four\nEnter input: "));
    table.server().wait(2s);
    CHECK_THAT(table[1].send("d"), EndsWith("*\nEnter input: "));
}

}  // namespace
}  // namespace warren::test
