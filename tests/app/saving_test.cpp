#include <fmt/core.h>

#include "server/game/random.hpp"
#include "server/match/run_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

std::string lastFrameIn(const std::string& output) {
    return output.substr(output.rfind("Score: "));
}

TEST_CASE("after a restart, each of eight resumes to exactly their last frame") {
    const std::string mode = GENERATE(as<std::string>{}, "coop", "versus", "race");
    Table table{game::loadGame(WARREN_GAME_FILES "/arenas/plaza.txt"), mode, 8};
    table.start();
    game::Random random{1};
    for (int i = 0; i < 200; ++i) {
        table.play(static_cast<std::size_t>(random.between(0, 7)),
                   random.pick(std::array{"w", "a", "s", "d"}));
    }
    std::array<std::string, 8> frames;
    for (std::size_t seat = 0; seat < 8; ++seat) {
        frames.at(seat) = table.frameOf(seat) + "Enter input: ";
    }
    table.server().app().stop();
    for (std::size_t seat = 0; seat < 8; ++seat) {
        table.drop(seat);
    }
    table.server().restart(game::Catalogue{{}});
    std::vector<std::unique_ptr<TextClient>> clients;
    for (std::size_t seat = 8; seat-- > 0;) {
        clients.push_back(std::make_unique<TextClient>(table.server()));
        CHECK(lastFrameIn(clients.back()->send("resume " + table.token(seat) + '\n')) == frames.at(seat));
    }
}

TEST_CASE("a game that nobody is in") {
    FakeServer server;
    const std::string token = wordAfter(TextClient{server}.send("play line\ndd"), "resume ");
    server.wait();
    REQUIRE(server.app().rooms().count() == 0);

    SECTION("is loaded on resume, with its undo history, though its file has gone") {
        server.wait(std::chrono::days{29});
        server.restart(game::Catalogue{{}});
        TextClient client{server};
        CHECK_THAT(client.send("resume " + token + '\n'), has("Playing The line") && has("*  A$*"));
        CHECK_THAT(client.send("/undo\n"), has("* A $*"));
    }
    SECTION("expires after thirty days, and leaves nothing") {
        server.wait(std::chrono::days{30} + 2h);
        CHECK_THAT(answerTo(server, "resume " + token), has("No seat is kept"));
        CHECK(server.savedRooms() == 0);
    }
    SECTION("cannot be resumed once it has been left, even in the same breath") {
        CHECK_THAT(answerTo(server, fmt::format("resume {0}\n/leave\nresume {0}", token)),
                   has("No seat is kept"));
    }
}

TEST_CASE("a watcher cannot run down the clock of a game whose players are away") {
    Table table{gameOf("1 9\n\nA B 0 0\nI 0 8\n"), "versus", 2};
    table.start();
    table.drop(0);
    table.drop(1);
    table.server().wait();
    TextClient watcher{table.server()};
    watcher.send("watch " + table.code() + '\n');
    table.server().wait(5min);
    CHECK_THAT(answerTo(table.server(), "resume " + table.token(0)), EndsWith("Enter input: "));
}

TEST_CASE("time away from a solo game counts towards its score") {
    FakeServer server;
    const std::string token = wordAfter(TextClient{server}.send("play line\n"), "resume ");
    server.wait(40s);
    answerTo(server, "resume " + token + "\nddd");
    CHECK_THAT(answerTo(server, "top line"), has(" 40.0 s"));
}

TEST_CASE("a race is kept if its winner leaves before the rest have finished") {
    Table table{gameOf("1 3\n\nA B 0 0\nI 0 2\n"), "race", 1};
    table[0].send("bot\n");
    table.start();
    table.play(0, "ddq");
    CHECK_THAT(answerTo(table.server(), "runs"), has("ada won the race."));
}

TEST_CASE("scores") {
    FakeServer server;
    CHECK_THAT(winLine(server, "ada", "wddd", 5s), StartsWith("That is 1st of 1. To watch it: replay "));
    CHECK_THAT(winLine(server, "bo", "ddd", 9s), StartsWith("That is 1st of 2."));
    CHECK_THAT(winLine(server, "cy", "wddd", 2s), StartsWith("That is 2nd of 3."));

    SECTION("list each name's best, by moves and then time, beside par") {
        CHECK_THAT(winLine(server, "BO", "wwddd", 1s), StartsWith("Your earlier best is 1st of 3."));
        CHECK_THAT(
            answerTo(server, "top line"),
            Catch::Matchers::Matches(R"(Scores for line: par 3 keys, proven optimal\n)"
                                     R"( +1st +bo +3 keys +9.0 s +replay \w+\n +2nd +cy +4 keys +2.0 s.*\n)"
                                     R"( +3rd +ada +4 keys +5.0 s.*\nwarren> )"));
    }
    SECTION("leave out runs that had help") {
        CHECK_THAT(winLine(server, "di", GENERATE(as<std::string>{}, "w\n/undo\nddd", "/hint\nddd")),
                   StartsWith("Unranked"));
        CHECK_THAT(answerTo(server, "top line"), !has(" di "));
    }
    SECTION("belong to one version of a game, however its file is written") {
        server.restart(
            game::Catalogue{{{"same", gameOf("#The line\r\n1  4\r\na d w s q\r\nA B 0 0\r\ni 0 3")},
                             {"line", gameOf("# The line\n1 5\n\nA B 0 0\nI 0 3\n")}}});
        CHECK_THAT(answerTo(server, "top same"), has(" ada "));
        CHECK_THAT(answerTo(server, "top line"), has("Nobody has won it yet."));
    }
    SECTION("count a private run, whose code only its player is given") {
        const std::string recap = winLine(server, "di", "ddd", 1s, "play line private");
        CHECK_THAT(recap, StartsWith("That is 1st of 4. To watch it: replay "));
        CHECK_THAT(answerTo(server, "replay " + wordAfter(recap, "replay ")), has("*A  $*"));
        CHECK_THAT(answerTo(server, "top line"), has("1.0 s\n"));
        CHECK_THAT(answerTo(server, "runs"), has("ada won the game.") && !has("di won"));
    }
}

TEST_CASE("a replay") {
    FakeServer server;
    const std::string run = wordAfter(winLine(server, "ada",
                                              "dadd"
                                              "d"),
                                      "replay ");
    TextClient viewer{server};
    REQUIRE_THAT(viewer.send("name bo\nreplay " + run + '\n'), has("*A  $*"));

    SECTION("plays by itself, at the speed asked for") {
        viewer.send("speed 2\n");
        server.wait(699ms);
        CHECK_THAT(viewer.read(), has("*  A$*") && !has("won"));
        server.wait(1ms);
        CHECK_THAT(viewer.read(), has("You have won.") && has("step 5 of 5, the end"));
    }
    SECTION("pauses, and steps both ways") {
        CHECK_THAT(viewer.send("next 4\n"), has("*  A$*") && has("step 4 of 5, paused"));
        server.wait(1min);
        CHECK_THAT(viewer.send("back\n"), StartsWith("Score") && has("* A $*"));
        CHECK_THAT(viewer.send("back 99\n"), has("step 0 of 5"));
    }
    SECTION("can be taken over, as an unranked game that is itself saved") {
        const std::string token = wordAfter(viewer.send("next 3\ntakeover\n"), "resume ");
        CHECK_THAT(viewer.send("d"), has("*  A$*"));
        viewer.hangUp();
        CHECK_THAT(answerTo(server, "resume " + token + "\nd"), has("You have won.") && has("Unranked"));
    }
    SECTION("works on a full screen") {
        NativeClient screen{server, {Display::FullScreen, "", "replay " + run}};
        screen.type(" \x1b[F\x1b[D+");
        CHECK_THAT(screen.screen(), has("*  A$*") && has("step 4 of 5, paused at 2x"));
        screen.type("\rd");
        CHECK_THAT(screen.screen(), has("You have won.") && has("Unranked"));
    }
}

TEST_CASE("a replay gives the same frames as the live game, in every mode, from the store and from a file") {
    const std::string mode = GENERATE(as<std::string>{}, "coop", "versus", "race");
    game::Random random{GENERATE(1U, 2U, 3U)};
    Table table{gameOf("3 6\n\nA B 1 1\nI 0 0\nI 2 5\nP 1 2\nE 0 3\n"), mode, 2};
    table[0].send("bot hard\n");
    table.start();
    std::map<std::size_t, std::string> live;
    while (table.room().isUnderWay()) {
        table.play(static_cast<std::size_t>(random.between(0, 1)),
                   random.pick(std::array{"w", "a", "s", "d"}));
        live[table.server().app().eventCount()] = table.frameOf(1);
    }
    const std::string run = table.room().run()->id();
    const match::RunRecord stored = table.server().savedRun(run);
    match::Replay replay{match::readRunFile("run", writeRunFile(stored)), table.server().runtime().alarms(),
                         nullptr};
    replay.follow(1);
    for (const auto& [position, expected] : live) {
        replay.seek(static_cast<long long>(position));
        Frame frame;
        drawMatch(frame, ui::viewOf(replay), replay.viewpoint(), 1000);
        std::string text;
        appendText(text, frame);
        REQUIRE(text == expected);
    }
}

TEST_CASE("a solo run's file prints its transcript") {
    game::Random random{GENERATE(range(1U, 11U))};
    FakeServer server;
    NativeClient client{server, {Display::Print, "", random.oneIn(2) ? "play demo" : "play line"}};
    for (int i = 0; i < 40; ++i) {
        client.type(random.pick(std::array{"w", "w", "a", "d", "x"}));
    }
    client.send(InputEnd{});
    const std::string run = wordAfter(answerTo(server, "runs"), "  ");
    std::string file = answerTo(server, "export " + run);
    file.erase(file.rfind("warren> "));
    std::string transcript;
    ui::writeTranscript(match::readRunFile("run", file), [&](std::string_view text) { transcript += text; });
    CHECK(transcript == client.output());
}

TEST_CASE("a damaged run file gets an error that names a line") {
    FakeServer server;
    const std::string file =
        writeRunFile(server.savedRun(wordAfter(winLine(server, "ada", "ddd"), "replay ")));
    const auto changed = [&](const std::string& from, const std::string& to) {
        return std::string{file}.replace(file.find(from), from.size(), to);
    };
    const auto read = [](const std::string& text) { return match::readRunFile("x.run", text); };
    CHECK(read("\xEF\xBB\xBF" + changed("\nmode solo\n", "\r\n\r\nmode solo \r\n")).events.size() == 3);
    CHECK_THROWS_WITH(read(""), StartsWith("x.run:1: error: found an empty file"));
    CHECK_THROWS_WITH(read(changed("run 1", "run 2")), has("a newer Warren"));
    CHECK_THROWS_WITH(read(changed("rules 1", "rules 2")), StartsWith("x.run:2: error: found 'rules 2'"));
    CHECK_THROWS_WITH(read(file.substr(0, file.size() / 2)), has("cut short"));
    CHECK_THROWS_WITH(read(changed("key right", "key left")), has("it is damaged"));

    match::RunRecord nameless = read(file);
    nameless.names.front().clear();
    CHECK(read(writeRunFile(nameless)).firstPlayers == nameless.firstPlayers);

    // Even with a right checksum, events that could not have happened are refused.
    match::RunRecord forged = read(file);
    forged.events.front() =
        GENERATE(match::Event{{}, match::Event::Kind::Undo}, match::Event{{}, match::Event::Kind::Act, 5});
    CHECK_THROWS_WITH(read(writeRunFile(forged)), has("event 1 could not have happened"));
}

TEST_CASE("a ghost races as the best run went, but no faster than the pace") {
    FakeServer server;
    CHECK_THAT(answerTo(server, "ghost line"), has("no ghost yet"));
    winLine(server, "ada", "wddd", 1s);
    winLine(server, "bo", "ddd", 2s);
    TextClient client{server};
    client.send("ghost line\n");
    server.wait(5199ms);
    CHECK_THAT(client.read(), has("Go!") && has("ghost1") && !has("finished"));
    server.wait(1ms);
    client.send("ddd\n");
    for (int i = 0; i < 2; ++i) {
        CHECK_THAT(client.read(), !has("won the race"));
        server.wait(100ms);
    }
    CHECK_THAT(client.read(), has("ghost1 won the race.") && has("2.2 s, 3 keys"));
}

TEST_CASE("the daily puzzle") {
    FakeServer server;
    const auto puzzleOf = [](FakeServer& where) {
        CHECK_THAT(answerTo(where, "daily"), has("resume "));
        const std::string day = dayOf(where.runtime().calendar()());
        return where
            .read<storage::GamePointer>([&](const auto& done) { where.store().puzzles().find(day, done); })
            ->files();
    };
    const game::Files today = puzzleOf(server);

    SECTION("is the same all day and over a restart, but not tomorrow or on another server") {
        server.wait(23h);
        server.restart(smallCatalogue());
        CHECK(puzzleOf(server) == today);
        server.wait(1h);
        CHECK(puzzleOf(server) != today);
        FakeServer other;
        CHECK(puzzleOf(other) != today);
    }
    SECTION("has its own scores, whose runs stay hidden until tomorrow") {
        const auto puzzle = game::loadFiles(today);
        game::SearchBudget budget = game::SearchBudget::ofSteps(2'000'000'000);
        TextClient client{server};
        std::string output = client.send("name ada\ndaily\n");
        CHECK_THAT(answerTo(server, "rooms"), has("No rooms"));
        for (game::Solution& level : solveGame(*puzzle, budget)) {
            while (!level.route.empty()) {
                output = client.send({&puzzle->controls().bindingOf(takeFirst(level.route)).key, 1});
            }
        }
        CHECK_THAT(output, has("That is 1st of 1. Ranked with scripts and bots. From tomorrow: replay "));
        CHECK_THAT(answerTo(server, "top daily\nruns\nghost daily"),
                   has("1st   ada") && !has("replay ") && has("no ghost"));
        const std::string run = server
                                    .read<std::vector<storage::Score>>([&](const auto& done) {
                                        server.store().scores().top(puzzle, 1, done);
                                    })
                                    .at(0)
                                    .runId;
        CHECK_THAT(answerTo(server, GENERATE(as<std::string>{}, "replay ", "export ") + run),
                   has("hidden until tomorrow"));
        server.wait(24h);
        CHECK_THAT(answerTo(server, "top daily-2030-01-01"), has("replay " + run));
    }
}

}  // namespace
}  // namespace warren::test
