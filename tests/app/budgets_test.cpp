#include <list>

#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/typed_client.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// Stores as much as the address "here" may at once, and then goes.
void useUpStorage(FakeServer& server) {
    TypedClient flooder{server};
    flooder.run(app::OpenRoom{"line"});
    for (int restarts = 0; restarts < 20'000 && flooder.notices().empty(); ++restarts) {
        flooder.begin(app::Restart{});
    }
}

std::size_t countOf(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

TEST_CASE("an address that has stored its share") {
    FakeServer server;
    TextClient classmate{server};
    classmate.send("play line\n");
    useUpStorage(server);

    SECTION("is told, and starts about 32 games a second, however often it connects") {
        int started = 0;
        for (int tenth = 0; tenth < 100; ++tenth) {
            TextClient again{server};
            std::string output;
            for (int game = 0; game < 20; ++game) {
                output += again.send("play line\nq\n");
            }
            REQUIRE_THAT(output, has("saved a lot in a short time, so it is being slowed down"));
            server.wait(100ms);
            started += static_cast<int>(countOf(output, "Playing")) +
                       (again.endpoint().visitor().isPlaying() ? 1 : 0);
        }
        CHECK(started > 280);
        CHECK(started < 340);
    }
    SECTION("loses no command by waiting") {
        TextClient again{server};
        CHECK_THAT(again.send("play line\nddd\n"), !has("Playing"));
        server.wait(100ms);
        CHECK_THAT(again.read(), has("You have won."));
    }
    SECTION("has a flood of keys paused, and is told once the transcript is over") {
        CHECK(countOf(classmate.send(std::string(1000, 'x') + "ddd\n"), "Invalid input.") < 50);
        std::string rest;
        for (int tenth = 0; tenth < 10; ++tenth) {
            server.wait(100ms);
            rest += classmate.read();
        }
        REQUIRE_THAT(rest, has("You have won.") && has("slowed down"));
        CHECK(rest.find("slowed down") > rest.find("Final score"));
    }
    SECTION("holds up no key at a person's pace, and no other address") {
        CHECK_THAT(classmate.send("ddd\n"), has("You have won.") && !has("slowed"));
        CHECK_THAT((TextClient{server, "elsewhere"}.send("play line\nddd\n")),
                   has("You have won.") && !has("slowed"));
    }
    SECTION("holds up no classmate who starts a game now and then, however the flood goes on") {
        TypedClient flooder{server};
        flooder.begin(app::OpenRoom{"line"});
        for (int tenth = 1; tenth <= 300; ++tenth) {
            server.wait(100ms);
            for (int i = 0; i < 99 && !flooder.visitor().awaitsBudget(); ++i) {
                flooder.begin(app::Restart{});
            }
            if (tenth % 60 == 0) {
                CHECK_THAT(classmate.send("ddd\nplay line\n"), has("Playing") && !has("slowed"));
            }
        }
    }
    SECTION("takes over a long run only once there is room for its keys") {
        TextClient other{server, "elsewhere"};
        const std::string run =
            wordAfter(other.send("play line\n" + std::string(8200, 'x') + "ddd\n"), "replay ");
        classmate.send("/leave\nreplay " + run + "\nnext 8192\ntakeover\n");
        server.wait(900ms);
        CHECK_THAT(classmate.read(), !has("Playing"));
        server.wait(300ms);
        CHECK_THAT(classmate.read(), has("Playing"));
    }
    SECTION("goes on at once where the host has lifted the limits") {
        server.app().replace(smallCatalogue(), {.limitsAddresses = false});
        CHECK_THAT(TextClient{server}.send("play line\nddd\n"), has("You have won.") && !has("slowed"));
    }
}

TEST_CASE("lines that others must read") {
    FakeServer server;
    TextClient host{server, "home"};
    const std::string code = wordAfter(host.send("host line coop\n"), "Room ");
    const std::string comeAndGo = "join " + code + "\nleave\n";
    TextClient nuisance{server};
    nuisance.send("name pest\n");

    SECTION("of someone who is muted are not shown") {
        host.send("mute pest\n");
        nuisance.send(comeAndGo + "join " + code + "\nname other\nsay hello\n");
        CHECK(host.read().empty());
    }
    SECTION("come from one visitor at one a second, after thirty") {
        std::string told;
        for (int round = 0; round < 1000; ++round) {
            told += nuisance.send(comeAndGo);
        }
        CHECK_THAT(told, has("a lot of news, so you are being slowed down"));
        CHECK(countOf(host.read(), "pest") == 32);
        for (int second = 0; second < 20; ++second) {
            server.wait(1s);
            nuisance.read();
        }
        CHECK(countOf(host.read(), "pest") == 20);
    }
    SECTION("come no faster for connecting again") {
        std::size_t lines = 0;
        for (int visit = 0; visit < 400; ++visit) {
            TextClient{server}.send(comeAndGo);
            lines += countOf(host.read(), "guest");
        }
        CHECK(lines == 32);
    }
    SECTION("come from one address at twenty a second, after six hundred, however many connections it has") {
        std::size_t lines = 0;
        std::list<TextClient> crowd;
        for (int visit = 0; visit < 400; ++visit) {
            crowd.emplace_back(server).send(comeAndGo);
            lines += countOf(host.read(), "guest");
        }
        CHECK(lines == 602);
        CHECK_THAT(TextClient{server}.send("say hello\n"),
                   has("Your address has sent others too many lines"));
        CHECK_THAT((TextClient{server, "elsewhere"}.send("say hello\n")), has("> hello"));
    }
}

TEST_CASE("losing and undoing without end tells a watcher no more than joining would") {
    FakeServer server{game::Catalogue{{{"trap", gameOf("1 3\n\nA B 0 0\nE 0 1\nI 0 2\n")}}}};
    NativeClient player{server, {Display::FullScreen, "", "play trap"}};
    TextClient watcher{server};
    watcher.send("watch " + wordAfter(watcher.send("rooms\n"), "  ") + '\n');
    for (int round = 0; round < 200; ++round) {
        player.type("du");
    }
    CHECK(countOf(watcher.read(), "lost the game") == 31);
    CHECK_THAT(player.screen(), has("you are being slowed down"));
}

TEST_CASE("an address that has had its share of the worker") {
    FakeServer server;
    TextClient client{server};
    TextClient stranger{server, "elsewhere"};
    const auto overspend = [&](const std::string& commands) {
        server.runtime().setCostOfJob(40s);
        client.send(commands);
        server.wait(5s);
        server.runtime().setCostOfJob({});
    };

    SECTION("gets no hint, and waits for a par") {
        overspend("play line\n/hint\n");
        CHECK_THAT(TextClient{server}.send("play line\n/hint\n"),
                   has("The solver needs a rest. Try again in 15 seconds."));
        TextClient again{server};
        CHECK_THAT(again.send("top demo\n"), has("a lot of the solver's time"));
        stranger.send("play line\n/hint\n");
        server.wait();
        CHECK_THAT(stranger.read(), has("Hint: press d"));
        server.wait(15s);
        CHECK_THAT(again.read(), has("Scores for demo: par"));
    }
    SECTION("has slow computer players, and is told") {
        overspend("host line race\nbot hard\nstart\n");
        for (TextClient* racer : {&client, &stranger}) {
            racer->send("/leave\nhost line race\nbot hard\nstart\n");
        }
        server.wait(7s);
        CHECK_THAT(client.read(), has("so they think slowly") && !has("finished"));
        CHECK_THAT(stranger.read(), has("finished 1st") && !has("slowly"));
        server.wait(15s);
        CHECK_THAT(client.read(), has("finished 1st"));
    }
    SECTION("waits for a replay") {
        const std::string run = wordAfter(client.send("play line\nddd\n"), "replay ");
        overspend("export " + run + '\n');
        CHECK_THAT(client.send("replay " + run + '\n'), has("has replayed a lot") && !has("Type pause"));
        CHECK_THAT(stranger.send("replay " + run + '\n'), has("Type pause"));
        server.wait(15s);
        CHECK_THAT(client.read(), has("Type pause"));
    }
}

TEST_CASE("a seat that uses up its keys is out, and the team plays on") {
    FakeServer server;
    TextClient host{server};
    const std::string code = wordAfter(host.send("host line coop\nstart\n"), "Room ");
    TypedClient latecomer{server};
    latecomer.run(app::EnterRoom{code});
    latecomer.press(std::string(match::Run::kMostKeys - 1, 'x'));
    REQUIRE(latecomer.visitor().isPlaying());
    latecomer.press("x");
    CHECK(latecomer.visitor().isInLobby());
    CHECK(latecomer.refusalOf(app::EnterRoom{code}) == Reason::UsedUpKeys);

    TextClient friendOfHost{server};
    friendOfHost.send("join " + code + '\n');
    CHECK_THAT(friendOfHost.send("d"), EndsWith("Enter input: "));
    CHECK_THAT(host.send("ddd"),
               has("guest2 has used up a seat's 250000 keys, and is out.") && has("The team won"));
}

TEST_CASE("a busy class of sixty behind one router reaches no limit in a lesson's ten busiest minutes") {
    FakeServer server;
    // Far more than a job takes in the bundled games, on average.
    server.runtime().setCostOfJob(20ms);
    std::vector<std::unique_ptr<TextClient>> pupils(60);
    for (auto& pupil : pupils) {
        pupil = std::make_unique<TextClient>(server);
    }
    const auto all = [&](const auto& lines) {
        for (std::size_t i = 0; i < pupils.size(); ++i) {
            REQUIRE_THAT(pupils[i]->send(lines(i)), !has("slow") && !has("Try again") && !has("no command"));
        }
        server.wait(10s);
    };
    for (int minute = 0; minute < 10; ++minute) {
        all([](std::size_t) { return "say ready\nplay line\n/hint\n"; });
        all([](std::size_t) { return "adadadadad\n/undo\n/restart\nddd\ntop line\n"; });
        const std::string run = wordAfter(pupils.front()->send("runs\n"), "  ");
        all([&](std::size_t) { return "replay " + run + "\nnext 5\nback 2\nleave\nsay done\n"; });
        std::array<std::string, 10> codes;
        for (std::size_t room = 0; room < codes.size(); ++room) {
            codes.at(room) = wordAfter(pupils[room]->send("host line race\nbot hard\nbot easy\n"), "Room ");
        }
        all([&](std::size_t i) {
            return (i < codes.size() ? "" : "join " + codes.at(i % codes.size()) + '\n') + "say hi\n";
        });
        all([&](std::size_t i) { return i < codes.size() ? "start\n" : ""; });
        all([](std::size_t) { return "/say good game\n/leave\n"; });
    }
}

}  // namespace
}  // namespace warren::test
