#include "server/dialect/screen_painter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

using namespace std::string_literals;
using namespace std::chrono_literals;

constexpr const char* kCharacterMode = "\xff\xfb\x01\xff\xfb\x03\xff\xfd\x1f";
constexpr const char* kAgreement = "\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f";

std::string repainted(const Line& before, const Line& after) {
    dialect::ScreenPainter painter;
    std::string out;
    for (const Line& line : {before, after}) {
        out.clear();
        REQUIRE(painter.paint(out, {{line}, {}, {}, {}, {}}, Footer::Drawn, {24, 80}));
    }
    return out;
}

TEST_CASE("only the cells that changed are painted") {
    CHECK(repainted(lineOf("abcdef"), lineOf("abcdef")).empty());
    CHECK(repainted(lineOf("abcdef"), lineOf("aXYdeZ")) == "\x1b[1;2HXY\x1b[1;6HZ");
    CHECK(repainted(lineOf("abc"), {{"a"}, {"b", Style::Red | Style::Bold}}) ==
          "\x1b[1;2H\x1b[0;1;31mb\x1b[0m\x1b[K");
}

TEST_CASE("wide and combining characters keep their columns") {
    CHECK(repainted(lineOf("世e\xcc\x81x."), lineOf("世e\xcc\x81y.")) == "\x1b[1;4Hy");
    CHECK(repainted(lineOf("世x"), lineOf("a x")) == "\x1b[1;1Ha ");
    CHECK(repainted(lineOf("abx"), lineOf("世y")) == "\x1b[1;1H世\x1b[1;3Hy");
}

TEST_CASE("a flag or a joined emoji is sent in one piece") {
    const std::string cluster =
        GENERATE(as<std::string>{}, "\U0001F1EB\U0001F1F7", "\U0001F469\u200D\U0001F680");
    CHECK_THAT(repainted(lineOf("a"), lineOf("a" + cluster + "b")), has(cluster));
}

TEST_CASE("white has a background of its own") {
    CHECK(repainted({}, lineOf("3", match::styleOf(2))) == "\x1b[1;1H\x1b[0;1;37;40m3");
}

TEST_CASE("the screen dialect") {
    FakeServer server;
    TextClient client{server};
    client.send("play line\r\n");
    REQUIRE_THAT(client.send("/screen\r\n"),
                 StartsWith("\x1b[?1049h") && has(kCharacterMode) && has("\x1b[?2004h") && has("remaining"));
    REQUIRE(client.send(kAgreement).empty());

    SECTION("sends little for a key") {
        const std::string answer = client.send("d");
        CHECK_THAT(answer, has("A"));
        CHECK(answer.size() < 30);
    }
    SECTION("redraws for a new window size, and not for an unknown one") {
        CHECK_THAT(client.send("\xff\xfa\x1f\0\x05\0\x18\xff\xf0"s),
                   has("\x1b[2J") && has("Items") && !has("remaining"));
        CHECK(client.send("\xff\xfa\x1f\0\0\0\0\xff\xf0"s).empty());
    }
    SECTION("tells Esc from an arrow by a pause") {
        client.send("\x1b");
        server.wait(50ms);
        CHECK_THAT(client.send("[C"), has("A"));
        CHECK(client.send("\x1b").empty());
        server.wait(100ms);
        CHECK_THAT(client.read(), has("Paused"));
    }
    SECTION("redraws for Ctrl-L") {
        CHECK_THAT(client.send("\f"), has("\x1b[2J") && has("remaining") && !has("nothing"));
    }
    SECTION("waits out a delay in a paste") {
        CHECK_THAT(client.send("\x1b[200~d"), has("Pasted"));
        server.wait(900ms);
        CHECK(client.send("ddq\r\x03\x04\f\x1b[201~").empty());
        CHECK_FALSE(client.endpoint().isClosed());
    }
    SECTION("gives up a paste that has no end, after a silence or at Esc") {
        const bool escapes = GENERATE(false, true);
        client.send(escapes ? "\x1b[200~d\x1b" : "\x1b[200~d");
        server.wait(escapes ? 100ms : 1000ms);
        client.read();
        CHECK_THAT(client.send("ddd\f"), has("won."));
    }
    SECTION("takes Ctrl-C in a paste that has no end") {
        client.send("\x1b[200~d\x03");
        server.wait(100ms);
        client.read();
        CHECK(client.endpoint().isClosed());
    }
    SECTION("gives no way back to a game that is over") {
        client.send("ddd");
        CHECK_THAT(client.send("\x04"), EndsWith("Goodbye.\r\n"));
    }
    SECTION("restores the terminal however the visit ends") {
        const int way = GENERATE(0, 1, 2);
        if (way == 0) {
            client.endpoint().dismiss();
        }
        CHECK_THAT(way == 1 ? client.send("\x03") : client.hangUp(),
                   has("\xff\xfc\x01") && has("\x1b[?2004l") && has("\x1b[?25h\x1b[?1049l") &&
                       has("To come back to it: resume "));
        CHECK(client.endpoint().isClosed());
    }
}

TEST_CASE("a netcat in line mode is told how to go on, or back") {
    FakeServer server;
    TextClient client{server};
    REQUIRE_THAT(client.send("screen\n"), has("stty") && has("example.org") && has("text"));

    SECTION("and gets back by typing a word") {
        CHECK_THAT(client.send("text\n"), has("\x1b[?2004l") && has("\x1b[?1049l") && EndsWith("\nwarren> "));
        CHECK_THAT(client.send("name al\n"), Catch::Matchers::Equals("You are al.\nwarren> "));
    }
    SECTION("until a key arrives by itself") {
        CHECK_THAT(client.send("s"), has("\x1b[2J") && !has("stty"));
    }
}

}  // namespace
}  // namespace warren::test
