#include <fmt/core.h>

#include <list>

#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("the operator sees each connection, however many there are") {
    FakeServer server;
    server.wait(1h);
    TextClient ada{server, "192.0.2.1"};
    const std::string code = wordAfter(ada.send("claim ada\nhost line coop private\n"), "\nRoom ");
    server.wait(61s);
    std::list<TextClient> crowd;
    while (crowd.size() < 450) {
        crowd.emplace_back(server);
    }
    const std::string who = adminAnswerTo(server, "who");
    CHECK_THAT(who, has("\n192.0.2.1                2030-01-01 01:00   0:01:01  yes      seated " + code +
                        "    ada\n"));
    CHECK(std::ranges::count(who, '\n') == 452);
}

TEST_CASE("an announcement reaches everyone, and leaves a solo transcript exact") {
    FakeServer server;
    const std::string run = wordAfter(winLine(server, "ada", "ddd"), "replay ");
    TextClient lobby{server};
    TextClient solo{server};
    NativeClient print{server, {Display::Print, "", "play line"}};
    NativeClient screen{
        server,
        {Display::FullScreen, "", GENERATE_COPY(as<std::string>{}, "", "play line", "host line coop")}};
    NativeClient replay{server, {Display::FullScreen, "", "replay " + run}};
    solo.send("play line\n");
    const std::string transcript = print.output();

    CHECK(adminAnswerTo(server, "announce back at \x1b[2J9") == "Announced to 5 connections.\n");
    const std::string line = "*** From the operator: back at ?[2J9";
    CHECK_THAT(lobby.read(), has(line));
    CHECK_THAT(screen.screen(), has(line));
    CHECK_THAT(replay.screen(), has(line));
    print.sendBytes("");
    CHECK(print.output() == transcript);
    CHECK_THAT(print.notices(), has(line));
    CHECK_THAT(solo.send("dd"), !has("operator"));
    const std::string ending = solo.send("d");
    CHECK_THAT(ending.substr(ending.find("Final score")), has(line));
}

TEST_CASE("a full screen shows the start of a long announcement, and the rest under Messages") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play line"}};
    adminAnswerTo(server, "announce First " + std::string(480, '-') + " last.");
    CHECK_THAT(client.screen(),
               has("From the operator: First") && has("(Messages, in the menu)") && !has("last."));
    client.type("\x1b");
    for (int row = 0; row < 20 && client.screen().find("> Messages") == std::string::npos; ++row) {
        client.type("s");
    }
    client.type("\r");
    CHECK_THAT(client.screen(), has("From the operator: First") && has("last."));
}

TEST_CASE("the operator's kick ends each connection of a name, and frees its seat") {
    Table table{gameOf("1 4\n\nA B 0 0\nI 0 3\n"), "coop", 2};
    TextClient second{table.server()};
    second.send("login " + wordAfter(table[1].send("claim\n"), "login ") + '\n');
    CHECK(adminAnswerTo(table.server(), "kick BO") == "Disconnected bo, from here.\n");
    for (TextClient* client : {&table[1], &second}) {
        CHECK_THAT(client->send("say still here\n"),
                   has("operator has disconnected you") && !has("To come back"));
        CHECK(client->endpoint().isClosed());
    }
    CHECK_THAT(table[0].read(), has("bo has left.") && !has("still here"));
}

TEST_CASE("a ban of a name") {
    FakeServer server;
    const std::string key = claimName(server, "pest");
    const std::string token = wordAfter(answerTo(server, "login " + key + "\nplay line"), "resume ");
    {
        TextClient pest{server, "192.0.2.9"};
        pest.send("login " + key + '\n');
        CHECK_THAT(adminAnswerTo(server, "ban pest 1.5"),
                   has("banned until 2030-01-02 12:00 UTC.") && has("ban 192.0.2.9"));
        CHECK_THAT(pest.read(), has("The name pest is banned from this server until 2030-01-02 12:00 UTC."));
    }
    server.restart(smallCatalogue());
    for (const std::string& line : {"login " + key, "resume " + token, std::string{"name p\u0435st"}}) {
        CHECK_THAT(answerTo(server, line), StartsWith("The name pest is banned"));
    }
    CHECK_THAT(adminAnswerTo(server, "bans"), has("until 2030-01-02 12:00 UTC") && EndsWith(" pest\n"));

    SECTION("ends by itself") {
        server.wait(36h);
    }
    SECTION("can be lifted, also after another has replaced it") {
        CHECK_THAT(adminAnswerTo(server, "ban PEST"), has("for good"));
        CHECK(adminAnswerTo(server, "unban pest") == "PEST is no longer banned.\n");
        server.restart(smallCatalogue());
    }
    CHECK_THAT(answerTo(server, "login " + key), has("You are pest."));
    CHECK(adminAnswerTo(server, "bans") == "Nobody is banned.\n");
}

TEST_CASE("a new key gives a name back to its owner") {
    FakeServer server;
    TextClient thief{server};
    const std::string stolen = wordAfter(thief.send("claim ada\n"), "login ");
    const std::string key = wordAfter(adminAnswerTo(server, "new-key ADA"), "login ");
    CHECK_THAT(thief.send("link\nlogin " + stolen + '\n'),
               has("logged out of ada") && has("not logged in") && has("No such key"));
    CHECK_THAT(answerTo(server, "login " + key), has("You are ada."));
}

TEST_CASE("forgetting a name") {
    FakeServer server;
    winLine(server, "bo", "wddd", 1s);
    auto ada = std::make_unique<TextClient>(server);
    auto bo = std::make_unique<TextClient>(server);
    const std::string key = wordAfter(ada->send("claim ada\n"), "login ");
    std::vector<std::string> runs;
    while (runs.size() < 250) {
        runs.push_back(wordAfter(ada->send("play line\nddd\n"), "replay "));
    }
    const std::string saved = wordAfter(answerTo(server, "login " + key + "\nplay demo"), "resume ");
    const std::string opened = bo->send("name bo\nhost line coop\n");
    ada->send("join " + wordAfter(opened, "\nRoom ") + '\n');
    for (int round = 0; round < 2; ++round) {
        runs.push_back(wordAfter(bo->send("start\nddd\n"), "replay "));
    }

    server.wait();
    CHECK(adminAnswerTo(server, "forget Ada") == "Forgot ada: the account, 1 score and 253 runs.\n");
    CHECK_THAT(ada->read(), has("You have been logged out of ada."));
    ada.reset();
    bo.reset();
    server.restart(smallCatalogue());

    CHECK_THAT(answerTo(server, "top line\nruns"), has(" bo ") && !has("ada"));
    CHECK_THAT(adminAnswerTo(server, "results"), has("coop,1,\"bo\",won") && !has("ada"));
    for (const std::string& run : {runs.front(), runs.at(250), runs.back()}) {
        CHECK_THAT(answerTo(server, "export " + run), has("no finished run"));
    }
    CHECK_THAT(answerTo(server, "login " + key + "\nresume " + saved + "\nname ada"),
               has("No such key") && has("No seat") && has("You are ada."));
    CHECK_THAT(answerTo(server, "resume " + wordAfter(opened, "resume ")),
               has("The team won") && has("someone") && !has("ada"));
    CHECK_THAT(adminAnswerTo(server, "forget ada"), StartsWith("refused: Nothing is stored"));

    answerTo(server, "resume " + wordAfter(opened, "resume ") + "\nkick 2\nleave");
    CHECK(server.savedRooms() == 0);
    const std::string results = adminAnswerTo(server, "results");
    CHECK(std::ranges::count(results, '\n') == 4);
}

TEST_CASE("forgetting takes a saved solo game that somebody still watches") {
    FakeServer server;
    auto ada = std::make_unique<TextClient>(server);
    const std::string token = wordAfter(ada->send("claim ada\nplay line\n"), "resume ");
    TextClient watcher{server};
    watcher.send("watch " + server.app().rooms().listed().front()->code() + '\n');
    ada.reset();
    CHECK_THAT(adminAnswerTo(server, "forget ada"), has("and 1 run."));
    CHECK_THAT(watcher.read(), has("put aside"));
    CHECK_THAT(answerTo(server, "resume " + token), has("No seat"));
    CHECK(server.savedRooms() == 0);
}

TEST_CASE("forgetting an account takes the scores that its claim took") {
    FakeServer server;
    winLine(server, "émile", "ddd", 1s);
    claimName(server, "Émile");
    CHECK_THAT(adminAnswerTo(server, "forget Émile"), has("the account, 1 score and 1 run."));
}

TEST_CASE("results have a row for each game that is kept, in order") {
    FakeServer server;
    winLine(server, "=cmd", "wddd", 1500ms);
    NativeClient undone{server, {Display::FullScreen, "bo", "play demo"}};
    undone.type("q");
    CHECK_THAT(
        adminAnswerTo(server, "results"),
        Catch::Matchers::Matches("finished,run,room,game,mode,seat,name,result,place,points,moves,seconds\n"
                                 R"(2030-01-01 00:00,\S+,"line",solo,1,"'=cmd",won,,1,4,1.500\n)"
                                 R"(2030-01-01 00:00,\S+,"demo",solo,1,"bo",left,,0,0,0.000\n)"));
    undone.type("u");
    CHECK_THAT(adminAnswerTo(server, "results"), !has("\"bo\""));
}

TEST_CASE("the operator can prune without waiting for the hour") {
    FakeServer server;
    server.wait(30min);
    for (int run = 0; run < 250; ++run) {
        answerTo(server, "play line\nq", fmt::format("address{}", run));
    }
    server.wait(std::chrono::days{30} + 1min);
    CHECK(databaseOf(server.folder()).number("SELECT count(*) FROM runs") == 250);
    CHECK(adminAnswerTo(server, "prune") == "Nothing more can be pruned.\n");
    CHECK(databaseOf(server.folder())
              .number("SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM results)") == 0);
}

TEST_CASE("a wrong admin command is refused with its cause") {
    FakeServer server;
    const auto [line, cause] =
        GENERATE(table<std::string, std::string>({{"dance", "no command 'dance'"},
                                                  {"kick", "admin kick NAME"},
                                                  {"who else", "admin who"},
                                                  {"kick nobody", "Nobody here"},
                                                  {"ban pest soon", "not a number of days"},
                                                  {"ban pest 0", "not a number of days"},
                                                  {"ban pest nan", "not a number of days"},
                                                  {"unban pest", "is not banned"},
                                                  {"new-key pest", "Nobody has claimed"},
                                                  {"announce " + std::string(501, 'x'), "at most 500"}}));
    CHECK_THAT(adminAnswerTo(server, line), StartsWith("refused: ") && has(cause));
}

}  // namespace
}  // namespace warren::test
