#include "server/runtime/secrets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a password") {
    FakeServer server;
    TextClient insider{server};
    server.app().replace(smallCatalogue(),
                         {.notice = {"Hello, class."}, .passwordHash = hashOf("open sesame")});
    TextClient stranger{server};
    REQUIRE_THAT(stranger.greeting(), EndsWith("\r\nPassword: ") && !has("class") && !has("guest"));

    SECTION("keeps a stranger from hearing, and from being seen") {
        CHECK_THAT(insider.send("say secret\nwho\n"), has("guest1") && !has("guest2"));
        CHECK(stranger.read().empty());
    }
    SECTION("lets in whoever gives it, however the line ends, with what follows") {
        const std::string end = GENERATE(as<std::string>{}, "\n", "\r\n", " \r");
        CHECK_THAT(stranger.send(end + "open sesamx\be" + end + "play line" + end + "ddd"),
                   has("Welcome, guest2") && has("Hello, class.") && has("You have won."));
    }
    SECTION("stands before every command and dialect") {
        const std::string line =
            GENERATE(as<std::string>{}, "screen", "protocol 1", "play line", "who", "Open sesame");
        CHECK_THAT(stranger.send(line + "\nopen sesame\n"),
                   has("password") && !has("Welcome") && !has("\x1b"));
        CHECK(stranger.endpoint().isClosed());
    }
    SECTION("cannot be guessed quickly") {
        for (int guess = 0; guess < 10; ++guess) {
            REQUIRE_THAT(TextClient{server}.send("guess\n"), has("Wrong password."));
        }
        CHECK_THAT(TextClient{server}.send("open sesame\n"), has("Too many wrong passwords"));
        CHECK(server.app().wrongPasswords() == 10);
        CHECK_THAT((TextClient{server, "elsewhere"}.send("open sesame\n")), has("Welcome"));
        server.wait(3s);
        CHECK_THAT(TextClient{server}.send("open sesame\n"), has("Welcome"));
    }
    SECTION("must come within a minute, whatever is typed meanwhile") {
        server.wait(59s);
        stranger.send("\nopen");
        server.wait(1s);
        CHECK_THAT(stranger.read(), has("No password came in time."));
        CHECK(stranger.endpoint().isClosed());
        CHECK_FALSE(insider.endpoint().isClosed());
    }
}

TEST_CASE("idleness counts only in the lobby") {
    FakeServer server;
    server.app().replace(smallCatalogue(), {.longestIdle = 30min});
    TextClient client{server};

    SECTION("from the last input, in every dialect") {
        server.wait(29min);
        client.send(GENERATE("\n", "screen\n", "protocol 1\n"));
        server.wait(29min);
        TextClient{server}.send("say others' talk is no activity\n");
        client.read();
        REQUIRE_FALSE(client.endpoint().isClosed());
        server.wait(1min);
        CHECK_THAT(client.read(), has("idle in the lobby"));
        CHECK(client.endpoint().isClosed());
    }
    SECTION("from when a room has closed") {
        TextClient player{server};
        client.send("watch " + wordAfter(player.send("play line\n"), "Room ") + '\n');
        server.wait(5h);
        REQUIRE_THAT(player.send("ddd"), has("You have won."));
        client.read();
        server.wait(29min);
        CHECK_FALSE(client.endpoint().isClosed());
        server.wait(1min);
        CHECK(client.endpoint().isClosed());
    }
}

TEST_CASE("the limit on rooms refuses new ones, and never a saved game or a seat") {
    FakeServer server;
    server.app().replace(smallCatalogue(), {.mostRooms = 1});
    const std::string token = wordAfter(TextClient{server}.send("play line\nd"), "resume ");
    server.wait();
    TextClient host{server};
    const std::string code = wordAfter(host.send("host line coop\n"), "Room ");
    TextClient other{server};
    CHECK_THAT(other.send("play line\n"), has("no room free (its limit is 1)"));
    CHECK_THAT(other.send("join " + code + '\n'), has("Waiting for"));
    CHECK_THAT(TextClient{server}.send("resume " + token + "\ndd"), has("You have won."));
}

TEST_CASE("the longest message of the day stays in view, and leaves room for the menu") {
    FakeServer server;
    std::vector<std::string> notice(10, std::string(500, 'x'));
    notice.front() = "First line";
    server.app().replace(smallCatalogue(), {.notice = notice});
    NativeClient browser{server, {Display::FullScreen, "", ""}};
    browser.press(Key::End);
    CHECK_THAT(browser.screen(), has("First line") && has("Today's puzzle") && has("> slash"));
    browser.press(Key::Home);
    CHECK_THAT(browser.screen(), has("First line") && has("> Play together"));
}

TEST_CASE("new games and a new notice reach the menus, and leave games in progress alone") {
    FakeServer server;
    TextClient player{server};
    player.send("play line\nd");
    NativeClient browser{server, {Display::FullScreen, "", ""}, "client-remembers\n"};
    browser.press(Key::End);
    server.app().replace(game::Catalogue{{{"line", gameOf("# Shorter\n1 2\n\nA B 0 0\nI 0 1\n")}}},
                         {.notice = {"News!"}});
    CHECK_THAT(browser.screen(), has("News!") && has("Shorter") && !has("slash"));
    CHECK_THAT(player.send("d"), has("*  A$*"));
    CHECK_THAT(player.send("d\nplay line\n"), has("You have won.") && has("*A$*"));
}

}  // namespace
}  // namespace warren::test
