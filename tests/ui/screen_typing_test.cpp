#include "common/key_decoder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// Sends a terminal's bytes as the curses client does, and returns the screen.
std::string typed(NativeClient& client, std::string_view bytes) {
    KeyDecoder decoder;
    decoder.setMode(KeyDecoder::Mode::FullScreen);
    const auto press = [&](const DecodedKeys& keys) {
        for (const Key key : keys) {
            client.press(key);
        }
    };
    for (const char byte : bytes) {
        press(decoder.feed(byte));
    }
    press(decoder.flush());
    return client.screen();
}

std::string pasted(const std::string& text) {
    return "\x1b[200~" + text + "\x1b[201~";
}

/// A full screen that hosts, and a text client in the second seat. The item is to the right, and an enemy
/// below.
struct Pair {
    explicit Pair(const std::string& mode)
        : host{server, {Display::FullScreen, "ada", "host board " + mode, true}} {
        guest.send("name bo\njoin " + code + '\n');
    }

    FakeServer server{game::Catalogue{{{"board", gameOf("2 4\n\nA B 0 0\nI 0 3\nE 1 0\n")}}}};
    NativeClient host;
    std::string code = wordAfter(host.screen(), "Room ");
    TextClient guest{server};
};

TEST_CASE("on a full screen, in a game with others") {
    Pair pair{"coop"};
    NativeClient& host = pair.host;
    REQUIRE_THAT(typed(host, "\r"), has("*A  $*"));

    SECTION("a paste of several lines stays in the question") {
        CHECK_THAT(typed(host, "t" + pasted("hello all\rquick question\r")),
                   has("Say: hello all quick question _"));
        CHECK_THAT(typed(host, "\r"), has("<ada> hello all quick question") && has("*A  $*"));
    }
    SECTION("a paste is not played, and cannot agree to leave") {
        CHECK_THAT(typed(host, pasted("dddqy")), has("*A  $*") && has("Pasted text is not played"));
        CHECK_THAT(typed(host, "q" + pasted("y")), has("*A  $*") && !has("give up"));
    }
    SECTION("a paste without brackets does not cost the seat") {
        typed(host, "thello all\rquick question\r");
        CHECK_FALSE(host.token().empty());
    }
    SECTION("Alt-Backspace does not end a question") {
        CHECK_THAT(typed(host, "thi\x1b\x7f"), has("Say: hi_") && has("Backspace erases"));
    }
    SECTION("an answer that is not UTF-8 stays, to be mended") {
        CHECK_THAT(typed(host, "tcaf\xe9\r"), has("not UTF-8") && has("Say: caf"));
        CHECK_THAT(typed(host, "\x7f\xc3\xa9\r"), has("<ada> café"));
    }
    SECTION("an answer that is full says so") {
        CHECK_THAT(typed(host, "t" + pasted(std::string(1001, 'x'))), has("no room for more"));
    }
    SECTION("q, Leave and Quit ask first, and only y agrees") {
        const bool byMenu = GENERATE(false, true);
        const std::string keys = byMenu ? GENERATE("\x1b[F\r", "\x1b[Fw\r") : "q";
        typed(host, byMenu ? "\x1b" : "");
        for (const char* refusal : {"n", "\r", "q", "\x1b"}) {
            CHECK_THAT(typed(host, keys), has("give up your seat?") && has("y yes"));
            CHECK_THAT(typed(host, refusal), !has("give up"));
        }
        CHECK_THAT(pair.guest.read(), !has("ada has left"));
        typed(host, keys + 'y');
        CHECK_THAT(pair.guest.read(), has("ada has left"));
    }
    SECTION("that question goes when the game ends") {
        typed(host, "q");
        pair.guest.send("ddd\n");
        CHECK_THAT(host.screen(), has("The team won") && !has("give up"));
    }
    SECTION("keys that do nothing say why") {
        CHECK_THAT(typed(host, "u"), has("only for the player of a solo game"));
        CHECK_THAT(typed(host, "D"), has("'d' does. Check Caps Lock."));
        CHECK_THAT(typed(host, "sd"), has("You are dead, so you cannot move."));
        NativeClient watcher{pair.server, {Display::FullScreen, "", "watch " + pair.code}};
        CHECK_THAT(typed(watcher, "d"), has("You are watching"));
        CHECK_THAT(typed(watcher, "Q"), has("Caps Lock"));
    }
    SECTION("a key just after the results have come by themselves starts no rematch") {
        typed(host, "ddd");
        pair.server.wait(3500ms);
        CHECK_THAT(typed(host, GENERATE("\r", " ")), has("> Start a rematch") && has("had just changed"));
        pair.server.wait(500ms);
        CHECK_THAT(typed(host, "\r"), has("*A  $*"));
    }
    SECTION("nor does a second Enter at the ending") {
        CHECK_THAT(typed(host, "ddd\r\r"), has("> Start a rematch") && has("had just changed"));
    }
    SECTION("nor do keys meant for a menu that the ending has closed") {
        typed(host, "\x1b");
        pair.guest.send("ddd\n");
        CHECK_THAT(typed(host, "\r\r"), has("> Start a rematch"));
    }
    SECTION("nor does talking at the ending") {
        CHECK_THAT(typed(host, "dddtwell done\r"), has("<ada> well done") && has("The team won"));
    }
}

TEST_CASE("a key in a race says why it cannot move, for as long as that holds") {
    Pair pair{"race"};
    CHECK_THAT(typed(pair.host, "\rd"), has("once the countdown is over"));
    pair.server.wait(3s);
    CHECK_THAT(pair.host.screen(), has("You are in seat 1."));
    for (int step = 0; step < 3; ++step) {
        typed(pair.host, "d");
        pair.server.wait(100ms);
    }
    CHECK_THAT(typed(pair.host, "d"), has("You have finished."));
}

TEST_CASE("a key does not choose what others have just put under it") {
    Pair pair{"coop"};
    NativeClient third{pair.server, {Display::FullScreen, "cy", "join " + pair.code, true}};
    REQUIRE_THAT(third.screen(), has("> More..."));

    SECTION("for a new host") {
        pair.guest.send("leave\n");
        typed(pair.host, "\x1b[F\r");
        REQUIRE_THAT(third.screen(), has("> Start the game"));
        CHECK_THAT(typed(third, "\r"), has("> Start the game") && has("had just changed"));
    }
    SECTION("for someone who was sent out") {
        typed(pair.host, "\x1b[F\r");
        pair.guest.send("kick cy\n");
        CHECK_THAT(typed(third, "q"), has("choose a game"));
        CHECK(third.isConnected());
    }
}

TEST_CASE("cleared levels are not lost without a question") {
    const std::string level = "0\n1 1\nright\nM 3 5\nI 0 1 2\nN 1\n";
    const std::string tooFar = "0\n1 1\nright\nM 3 5\nI 0 1 3\nN 1\n";
    FakeServer server{game::Catalogue{{{"two", campaignOf({5, 7}, {level, tooFar})}}}};
    NativeClient client{server, {Display::FullScreen, "", "play two"}};
    REQUIRE_THAT(typed(client, "w\r"), has("Level: 2"));

    SECTION("by the quit key, which asks only once") {
        CHECK_THAT(typed(client, "q"), has("Leave this game, and lose the 1 level that you have cleared?"));
        CHECK_THAT(typed(client, "y"), has("You quit the game."));
        typed(client, " ");
        CHECK_FALSE(client.isConnected());
    }
    SECTION("by leaving after losing") {
        CHECK_THAT(typed(client, "w "), has("lose the 1 level"));
        CHECK_THAT(typed(client, "nu"), has("Level: 2") && has("Moves remaining: 1"));
    }
    SECTION("by restarting") {
        typed(client, "\x1b");
        REQUIRE_THAT(typed(client, "sssss"), has("> Restart the game"));
        CHECK_THAT(typed(client, "\r"), has("Restart this game, and lose"));
        CHECK_THAT(typed(client, "y"), has("Level: 1"));
    }
}

TEST_CASE("a key that does nothing in a menu, a game or a replay says why") {
    FakeServer server;
    const std::string run = wordAfter(TextClient{server}.send("play line\nddd"), " replay ");
    const std::string opening = GENERATE(as<std::string>{}, "", "play demo", "play line", "replay ");
    NativeClient client{server, {Display::FullScreen, "", opening == "replay " ? opening + run : opening}};
    std::string top = client.screen();
    for (int row = 0; row < 2; ++row) {
        top.resize(top.rfind('\n', top.size() - 2) + 1);  // Less the footer.
    }
    const auto [keys, why] = GENERATE(table<std::string, std::string>({
        {"Q", "'Q' does nothing here, but 'q' does. Check Caps Lock."},
        {"ц", "'ц' does nothing here. Check your keyboard's layout"},
        {"\xf6", "not UTF-8"},
        {"x", "'x' does nothing here."},
        {"\t", "Tab does nothing here."},
        {"\x1b\x7f", "That key does nothing here."},
        {pasted("s \rq"), "Pasted text"},
    }));
    CHECK_THAT(typed(client, keys), StartsWith(top) && has(why));
    CHECK(client.isConnected());
}

TEST_CASE("an arrow that the game has no use for says so") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play demo"}};
    CHECK_THAT(typed(client, "\x1b[B"), has("That key does nothing here."));
}

TEST_CASE("an ending that ignores a key says which one to press") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play line"}};
    CHECK_THAT(typed(client, GENERATE("dddd", "ddd\x1b[15~")),
               has("You have won.") && has("r try again") && has("Esc leave"));
    CHECK(client.token().empty());
}

}  // namespace
}  // namespace warren::test
