#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

std::string hintFor(FakeServer& server, TextClient& client) {
    const std::string atOnce = client.send("/hint\n");
    server.wait();
    return atOnce + client.read();
}

TEST_CASE("following hints wins at par, and only the first of a level needs the worker") {
    FakeServer server;
    TextClient client{server};
    client.send("play demo\n");
    CHECK(hintFor(server, client) ==
          "Hint: press w (forward). The best route takes 3 moves from here.\nEnter input: ");
    std::string last;
    int searches = 0;
    int moves = 0;
    while (last.find("You won") == std::string::npos && moves < 20) {
        const std::string hint = client.send("/hint\n");
        searches += hint.empty() ? 1 : 0;
        server.wait();
        const std::string key = wordAfter(hint + client.read(), "press ");
        moves += key == "w" ? 1 : 0;
        last = client.send(key + '\n');
    }
    CHECK(moves == 12);
    CHECK(searches == 1);
}

TEST_CASE("a hint is worked out away from the game, and later keys wait for it") {
    FakeServer server;
    TextClient client{server};
    TextClient other{server};
    client.send("play line\n");
    CHECK(client.send("/hint\nd").empty());
    CHECK(server.runtime().jobsOf(Worker::Lane::Advice).size() == 1);
    CHECK_THAT(other.send("play line\nd"), has("* A $*"));
    server.wait();
    CHECK_THAT(
        client.read(),
        StartsWith("Hint: press d (right). The best route takes 3 keys from here.\nEnter input: Score") &&
            has("* A $*"));
}

TEST_CASE("a hint says when no win is left") {
    const std::string easy = "0\n1 1\nright\nM 3 6\nI 0 1 4\nN 3\n";
    FakeServer server{
        game::Catalogue{{{"tight", gameOf(easy)},
                         {"doomed", campaignOf({3, 3}, {easy, "0\n1 1\nup\nM 3 6\nI 0 1 4\nN 1\n"})}}}};
    TextClient client{server};
    client.send("play tight\nwaaw\n");
    CHECK_THAT(hintFor(server, client), StartsWith("No win is left from here."));
    client.send("/undo\n");
    CHECK_THAT(hintFor(server, client), StartsWith("Hint: press d (turn right)."));
    client.send("/leave\nplay doomed\n");
    CHECK_THAT(hintFor(server, client), StartsWith("No win is left: level 2 cannot be won."));
}

TEST_CASE("one address cannot keep the solver to itself") {
    FakeServer server;
    const auto ask = [&](const std::string& address) {
        TextClient client{server, address};
        const std::string answer = client.send("play line\n/hint\n");
        server.wait();
        return answer + client.read();
    };
    server.runtime().setCostOfJob(1s);
    for (int i = 0; i < 30; ++i) {  // With the par that they lead to, that is 31 s.
        CHECK_THAT(ask("here"), !has("needs a rest"));
    }
    CHECK_THAT(ask("here"), has("The solver needs a rest. Try again in 2 seconds."));
    CHECK_THAT(ask("there"), !has("needs a rest"));
    server.wait(2s);
    CHECK_THAT(ask("here"), !has("needs a rest"));
}

TEST_CASE("undo, retry and restart") {
    FakeServer server;
    TextClient client{server};
    std::string first = client.send("play demo\n");
    first.erase(0, first.find("Level: "));
    CHECK(client.send("/undo\n") == "There is nothing to undo.\nEnter input: ");
    client.send("wwd\n");
    const std::string lastOfLevel = client.send("x\n");
    const std::string secondLevel = client.send("w\n");
    REQUIRE_THAT(secondLevel, StartsWith("Level: 2"));

    SECTION("undo passes over keys that did nothing, and back into the last level") {
        client.send("xs\n");
        CHECK(client.send("/undo\n") == lastOfLevel);
    }
    SECTION("retry starts the level again, and restart the game") {
        client.send("wwa\n");
        CHECK(client.send("/retry\n") == secondLevel);
        CHECK(client.send("/restart\n") == first);
        CHECK(client.send("/undo\n") == secondLevel);
    }
    SECTION("undo goes back a thousand keys, however many there have been") {
        client.send(std::string(2000, 'a') + '\n');
        for (int i = 0; i < 999; ++i) {
            client.send("/undo\n");
        }
        CHECK(client.send("/undo\n") == secondLevel);
    }
}

TEST_CASE("a full screen shows par, takes the assists as keys, and compares the ending with par") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play line"}};
    server.wait();
    CHECK_THAT(client.screen(), has("The line  par 3 keys") && has("h hint  u undo"));
    client.type("h");
    CHECK_THAT(client.screen(), has("Thinking..."));
    server.wait();
    CHECK_THAT(client.screen(), has("Hint: press d (right)"));
    client.type("waddq");
    CHECK_THAT(client.screen(), has("You have quit."));
    client.type("u");
    CHECK_THAT(client.screen(), has("*  A$*"));
    client.type("d");
    CHECK_THAT(client.screen(), has("5 keys, 2 over par (3).") && has("Unranked") && !has("undo"));
    client.type("rddd");
    CHECK_THAT(client.screen(), has("3 keys: exactly par!") && has("That is 1st of 1."));
}

TEST_CASE("where the game binds the assists' keys, the pause menu still has them") {
    FakeServer server{game::Catalogue{{{"vi", gameOf("1 4\nh u r j q\nA B 0 0\nI 0 3\n")}}}};
    NativeClient client{server, {Display::FullScreen, "", "play vi"}};
    client.type("uuh");
    CHECK_THAT(client.screen(), has("* A $*") && !has("hint"));
    client.press(Key::Escape);
    client.type("sss\r");
    CHECK_THAT(client.screen(), has("*  A$*"));
}

}  // namespace
}  // namespace warren::test
