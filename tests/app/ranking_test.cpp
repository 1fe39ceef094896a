#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a win at over ten keys a second is ranked with the scripts, below the people") {
    FakeServer server;
    CHECK_THAT(winLine(server, "quick", "ddd", 299ms),
               StartsWith("That is 1st of 1. Ranked with scripts and bots."));
    CHECK_THAT(winLine(server, "ada", "wddd", 400ms), StartsWith("That is 1st of 1. To watch"));
    CHECK_THAT(winLine(server, "ada", "ddd", 0ms), StartsWith("That is 1st of 2. Ranked with scripts"));
    // Every key counts, and not only those that are moves.
    CHECK_THAT(winLine(server, "bo", "xxxxddd", 500ms), StartsWith("That is 3rd of 3. Ranked with scripts"));
    CHECK_THAT(answerTo(server, "top line"),
               Catch::Matchers::Matches(R"(Scores for line.*\n +1st +ada +4 keys.*\nScripts and bots\n)"
                                        R"( +1st +ada +3 keys.*\n +2nd +quick .*\n +3rd +bo .*\nwarren> )"));
}

TEST_CASE("look-alikes share one row of a table") {
    FakeServer server;
    winLine(server, "émile", "wddd", 1s);
    CHECK_THAT(winLine(server, "Émile", "ddd", 1s), StartsWith("That is 1st of 1."));
    CHECK_THAT(winLine(server, "amie", "wddd", 1s), StartsWith("That is 2nd of 2."));
    CHECK_THAT(winLine(server, "arnie", "wwddd", 1s), StartsWith("That is 3rd of 3."));
}

/// A server whose puzzle of 2030-01-01 is `line`.
struct DailyServer {
    DailyServer() { server.store().puzzles().add("2030-01-01", gameOf("1 4\n\nA B 0 0\nI 0 3\n")); }

    bool isRanked(const std::string& first, const std::string& address = "here") {
        const std::string output = answerTo(server, first + "\nplay daily\nddd", address);
        REQUIRE_THAT(output, has("That is") || has("earlier best") || has("Unranked, after a hint"));
        return output.find("Unranked") == std::string::npos;
    }

    FakeServer server;
};

TEST_CASE_METHOD(DailyServer, "a guest's hint in today's puzzle") {
    const std::string classmate = "login " + claimName(server, "cy");
    const std::string cheat = "login " + claimName(server, "ada");
    server.wait(1s);
    TextClient guest{server};
    guest.send("play daily\n/hint\n");
    server.wait(1s);
    guest.send("/leave\n");

    SECTION("unranks that address, whatever name is taken or claimed there afterwards") {
        CHECK_FALSE(isRanked("name other"));
        CHECK_FALSE(isRanked("claim fresh"));
        CHECK(isRanked("name other", "elsewhere"));
        CHECK(isRanked(classmate));
        CHECK_THAT(winLine(server, "other", "ddd"), StartsWith("That is"));
    }
    SECTION("follows them into an account") {
        guest.send(cheat + '\n');
        CHECK_FALSE(isRanked(cheat, "elsewhere"));
    }
}

TEST_CASE_METHOD(DailyServer,
                 "a player's help in today's puzzle unranks them anywhere, and after a restart") {
    const std::string ada = "login " + claimName(server, "ada");
    answerTo(server, ada + GENERATE("\nplay daily\n/hint", "\nhost daily race\nbot hard\nstart",
                                    "\nhost daily coop\nstart\n/game line\n/bot"));
    server.restart(smallCatalogue());
    CHECK_FALSE(isRanked(ada, "elsewhere"));
    CHECK(isRanked("name bo"));

    server.wait(24h);
    server.store().puzzles().add("2030-01-02", gameOf("1 4\n\nB A 0 0\nI 0 3\n"));
    CHECK(isRanked(ada));
}

TEST_CASE_METHOD(DailyServer, "a player who has had a hint cannot bring in a guest's win of that puzzle") {
    const std::string ada = "login " + claimName(server, "ada");
    answerTo(server, ada + "\nplay daily\n/hint");
    answerTo(server, "play daily\nddd\nplay line\nddd\n" + ada);
    CHECK_THAT(answerTo(server, "top daily"), !has("ada"));
    CHECK_THAT(answerTo(server, "top line"), has("ada"));
}

TEST_CASE_METHOD(DailyServer, "a full screen asks before the first hint in today's puzzle") {
    NativeClient client{server, {Display::FullScreen, "", "daily"}};
    client.type("h");
    CHECK_THAT(client.screen(), has("After a hint, no run of yours"));
    client.type("n");
    CHECK(isRanked("name bo"));
    client.type("hy");
    server.wait(1s);
    client.type("dh");
    CHECK_THAT(client.screen(), has("Hint: ") && !has("After a hint"));
    CHECK_FALSE(isRanked("name bo"));
}

TEST_CASE_METHOD(DailyServer, "a line client is told once what help with today's puzzle has cost") {
    TextClient guest{server};
    const auto hintAfter = [&](const std::string& lines) {
        const std::string atOnce = guest.send(lines + "/hint\n");
        server.wait(1s);
        return atOnce + guest.read();
    };
    CHECK_THAT(hintAfter("play line\n"), has("Hint: ") && !has("ranks no more"));
    CHECK_THAT(hintAfter("/leave\nplay daily\n"),
               has("ranks no more runs of yours, or of guests at your address.\n"));
    CHECK_THAT(hintAfter(""), has("Hint: ") && !has("ranks no more"));
    CHECK_THAT(answerTo(server, "claim ada\nhost daily race\nbot\nstart"),
               has("ranks no more runs of yours.\n"));
}

TEST_CASE("today's puzzle is made for whoever first asks to play it, in any way") {
    FakeServer server;
    TextClient first{server};
    CHECK_THAT(first.send("top daily\nplay daily-2029-12-31\n"), !has("Scores for") && !has("Enter input"));
    first.send(GENERATE("play daily\n", "host daily race\n", "host line race\ngame daily\n"));
    server.wait(1s);
    CHECK_THAT(first.read(), !has("Nobody has played"));
    CHECK_THAT(answerTo(server, "top daily"), has("Scores for daily-2030-01-01"));
}

TEST_CASE_METHOD(DailyServer, "a host's computer player unranks nobody else") {
    TextClient host{server, "elsewhere"};
    TextClient guest{server};
    guest.send("join " + wordAfter(host.send("host line race\n"), "\nRoom ") + '\n');
    host.send("game daily\nbot\nstart\n");
    CHECK_THAT(guest.read(), has("3 easybot1 0 ready"));
    CHECK(isRanked("name bo"));
}

TEST_CASE_METHOD(DailyServer, "a past day's table is closed, even to a run that began on that day") {
    TextClient early{server};
    early.send("play daily\n");
    server.wait(24h);
    CHECK_THAT(early.send("ddd\n"), has("Unranked, since that day's table is closed."));
    CHECK_THAT(answerTo(server, "play daily-2030-01-01\nddd\ntop daily-2030-01-01"),
               has("table is closed") && has("Nobody has won it yet"));
}

TEST_CASE_METHOD(DailyServer, "a private run of today's puzzle is hidden too") {
    const std::string run = wordAfter(answerTo(server, "play daily private\nddd"), "From tomorrow: replay ");
    CHECK_THAT(answerTo(server, "replay " + run), has("hidden until tomorrow"));
    server.wait(24h);
    CHECK_THAT(answerTo(server, "replay " + run), has("*A  $*"));
}

}  // namespace
}  // namespace warren::test
