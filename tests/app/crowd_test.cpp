// What grows with a crowd, a run or the catalogue is done in slices, on the worker, or as the reader takes
// it.

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/app/audience.hpp"
#include "server/ui/line/line_printer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/typed_client.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// What one turn gives a connection. The store does its jobs first.
std::string oneTurnOf(FakeServer& server, TextClient& client, std::string_view input = "") {
    std::string output;
    client.endpoint().receive(input);
    server.runStore();
    client.endpoint().takeOutput(output);
    return output;
}

game::Catalogue manyGames(int count) {
    const auto line = smallCatalogue().find("line").game;
    std::vector<game::NamedGame> games;
    games.reserve(static_cast<std::size_t>(count));
    for (int number = 0; number < count; ++number) {
        games.push_back({fmt::format("set{}/game{:04}", number / 500, number), line});
    }
    return game::Catalogue{std::move(games)};
}

TEST_CASE("a crowd is told in slices, and misses nothing") {
    FakeServer server;
    std::vector<std::unique_ptr<TypedClient>> crowd(200);
    for (auto& member : crowd) {
        member = std::make_unique<TypedClient>(server);
    }
    const auto told = [&] {
        return std::ranges::count_if(crowd, [](auto& member) { return !member->notices().empty(); });
    };
    TextClient speaker{server};
    server.runtime().setTimeOfReadingClock(50us);
    CHECK_THAT(speaker.send("say one\nsay two\n"), has("> one") && has("> two"));
    CHECK(told() == 0);
    server.runtime().alarms().ringDue();
    CHECK((told() > 0 && told() < 20));
    crowd.erase(crowd.begin() + 50, crowd.begin() + 100);
    server.wait(1s);
    for (const auto& member : crowd) {
        REQUIRE(member->notices().size() == 2);
        CHECK(std::get<app::Message>(member->notices().back()).text == "two");
    }
}

TEST_CASE("whoever acts gets the same answer, however soon the time slices run out") {
    const auto answersWhen = [](Duration timeOfReadingClock) {
        FakeServer server;
        TextClient host{server};
        host.send("host line coop\n");
        server.runtime().setTimeOfReadingClock(timeOfReadingClock);
        std::string answers = host.send("bot easy\nkick easybot1\nstart\n");
        for (const char* key : {"d", "d", "d"}) {
            server.wait(1s);
            answers += host.send(key);
        }
        return withoutSecrets(answers);
    };
    const std::string unhurried = answersWhen({});
    REQUIRE_THAT(unhurried, has("easybot1") && has("won the game"));
    CHECK(answersWhen(kTimeSlice) == unhurried);
}

TEST_CASE("a crowd of watchers sees the end of a game whose room has closed before their turn") {
    FakeServer server;
    TextClient player{server};
    const std::string code = wordAfter(player.send("play line\n"), "Room ");
    std::vector<std::unique_ptr<TextClient>> watchers(40);
    for (auto& watcher : watchers) {
        watcher = std::make_unique<TextClient>(server);
        watcher->send("watch " + code + '\n');
    }
    NativeClient screen{server, {Display::FullScreen, "", "watch " + code, true}};
    REQUIRE_THAT(player.send("ddd\n"), has("You have won."));
    CHECK(server.app().rooms().count() == 0);
    watchers.pop_back();
    if (GENERATE(false, true)) {
        server.wait();
    }
    for (const auto& watcher : watchers) {
        CHECK_THAT(watcher->send("who\n"), has("*   A*") && has("That is 1st of 1.") &&
                                               has("The room has closed.") && has("in the lobby"));
    }
    CHECK_THAT(screen.screen(), has("The room has closed."));
}

TEST_CASE("half a key, finished after a crowd's room has closed, is pressed in the lobby") {
    FakeServer server;
    TextClient host{server};
    const std::string code = wordAfter(host.send("host line coop\n"), "Room ");
    std::vector<std::unique_ptr<TextClient>> watchers(40);
    for (auto& watcher : watchers) {
        watcher = std::make_unique<TextClient>(server);
        watcher->send("watch " + code + "\r\nscreen\r\n\x1b\x1b");
    }
    server.wait(99ms);
    server.runtime().setTimeOfReadingClock(200us);
    host.send("leave\n");
    server.wait(1s);
    for (const auto& watcher : watchers) {
        CHECK_THAT(watcher->read(), has("choose"));
    }
}

TEST_CASE("nothing follows a farewell") {
    FakeServer server;
    TextClient first{server};
    TextClient second{server};
    second.send("join " + wordAfter(first.send("host line coop\n"), "Room ") + '\n');
    first.endpoint().dismiss();
    second.send("say late\n");
    CHECK_THAT(first.read(), EndsWith("The server is shutting down.\n"));
}

TEST_CASE("a reader who takes nothing is not dropped, and costs no more for what others say") {
    FakeServer server;
    server.app().replace(smallCatalogue(), {.limitsAddresses = false});
    TextClient slow{server};
    const std::string code = wordAfter(slow.send("host line coop\n"), "Room ");
    for (int visit = 0; visit < 400; ++visit) {
        TextClient{server}.send(fmt::format("join {}\nsay {:200}\nleave\n", code, visit + 1000));
        TextClient{server}.send(fmt::format("watch {}\nsay {}\n", code, std::string(200, 'x')));
    }
    const std::string first = oneTurnOf(server, slow);
    CHECK(first.size() < ui::LinePrinter::kLargestBacklog + 300);
    CHECK_THAT(slow.read(), has("lines left out, since your connection was not keeping up") && has("> 1399"));
    CHECK_THAT(slow.send("start\nddd"), has("The team won"));
}

TEST_CASE("a replay waits for its viewer") {
    FakeServer server{game::Catalogue{{{"wide", gameOf("100 100\n\nA B 0 0\nI 0 30\n")}}}};
    TextClient viewer{server};
    const std::string run = wordAfter(viewer.send("play wide\n" + std::string(30, 'd') + '\n'), "replay ");
    viewer.send("replay " + run + '\n');
    server.wait(1h);
    CHECK(viewer.endpoint().visitor().replay()->position() == 4);
    std::string rest;
    for (int turn = 0; turn < 30; ++turn) {
        rest += viewer.read();
        server.wait(100ms);
    }
    CHECK_THAT(rest, has("step 30 of 30, the end"));
}

TEST_CASE("thousands of games") {
    FakeServer server{manyGames(5000)};

    SECTION("are listed as the client takes them, whole and before the next command, even over a reload") {
        TextClient client{server};
        std::string list = oneTurnOf(server, client, "games\n");
        CHECK(list.size() < ui::LinePrinter::kLargestBacklog + 100);
        server.app().replace(smallCatalogue(), {});
        server.wait();
        list += client.send("name ada\n");
        CHECK(std::ranges::count(list, '\n') == 5001);
        CHECK_THAT(list, has("set9/game4999  orbs") && EndsWith("The line\nwarren> You are ada.\nwarren> "));
    }
    SECTION("cost a menu only the rows near its cursor") {
        NativeClient client{server, {Display::FullScreen, "", ""}};
        CHECK_THAT(client.screen(), has("> game0000"));
        CHECK(client.bytesExchanged() < 10'000);
        client.press(Key::End);
        CHECK_THAT(client.screen(), has("> game4999") && has("game4982"));
        for (int page = 1; page <= 50; ++page) {
            client.press(Key::PageUp);
            REQUIRE_THAT(client.screen(), has(fmt::format("> game{}", 4999 - (10 * page))) &&
                                              has(std::to_string(4991 - (10 * page))));
        }
        CHECK_THAT(client.screen(), has("\nset9"));
        client.press(Key::Enter);
        CHECK_THAT(TextClient{server}.send("rooms\n"), has("set8/game4499"));
    }
}

TEST_CASE("a run is gone through on the worker") {
    FakeServer server;
    TextClient client{server};
    const std::string run = wordAfter(client.send("play line\nwwwddd\n"), "replay ");
    const std::string token = wordAfter(TextClient{server}.send("play line\nd"), "resume ");
    server.wait();
    const auto [before, command] = GENERATE_REF(table<std::string, std::string>({{"", "resume"},
                                                                                 {"", "replay"},
                                                                                 {"", "export"},
                                                                                 {"", "ghost line"},
                                                                                 {"replay", "next 3"},
                                                                                 {"replay", "takeover"}}));
    const auto whole = [&](const std::string& line) {
        return line + (line == "resume" ? ' ' + token : "") +
               (line == "replay" || line == "export" ? ' ' + run : "") + '\n';
    };
    client.send(whole(before));
    const std::string line = whole(command);
    std::string_view input = line;
    client.endpoint().receive(input);
    while (server.runtime().runNext(Worker::Lane::Reads)) {
    }
    CHECK(server.runtime().jobsOf(Worker::Lane::Replays).size() == 1);
    CHECK(client.endpoint().isBusy());
}

TEST_CASE("a day's puzzle and a game's par are worked out once, however many ask") {
    FakeServer server;
    const std::string command = GENERATE(as<std::string>{}, "daily\n", "top demo\n");
    std::array clients{TextClient{server}, TextClient{server}, TextClient{server, "elsewhere"}};
    for (TextClient& client : clients) {
        client.send(command);
    }
    // A par has a job in each address's queue, and the first to run answers all.
    CHECK(server.runtime().jobsOf(Worker::Lane::Advice).size() == (command == "daily\n" ? 1 : 2));
    std::ranges::reverse(server.runtime().jobsOf(Worker::Lane::Advice));
    server.runtime().runNext(Worker::Lane::Advice);
    for (TextClient& client : clients) {
        CHECK_THAT(client.read(), has(command == "daily\n" ? "Enter input: " : "par "));
    }
}

TEST_CASE("a lost team has no places, and afterwards nobody is playing") {
    Table table{gameOf("1 3\n\nA B 0 0\nE 0 1\nI 0 2\n"), "coop", 2};
    table.start();
    table.play(0, "d");
    CHECK_THAT(table.play(1, "d"),
               has("The team lost") && has("  -    ada") && has("  -    bo") && !has("1st"));
    CHECK_THAT(table[0].send("who\n"), !has("playing"));
    CHECK_THAT(TextClient{table.server()}.send("who\n"), has("waiting for") && !has("playing"));
}

TEST_CASE("eight seats fit eighty columns in a line client") {
    Table table{gameOf("3 9\n\nA B 0 0\nI 0 8\n"), "coop", 8};
    table.start();
    const std::string output = table.play(0, "d");
    CHECK_THAT(output, has("\n1 ada 0 playing") && has("8 "));
    for (const std::string_view line : split(output, '\n')) {
        CHECK(line.size() <= 80);
    }
}

}  // namespace
}  // namespace warren::test
