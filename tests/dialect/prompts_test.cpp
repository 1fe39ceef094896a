#include "server/runtime/secrets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/table.hpp"

namespace warren::test {
namespace {

void lockWithPassword(FakeServer& server) {
    app::ServerPolicy policy;
    policy.passwordHash = hashOf("sesame");
    server.app().replace(smallCatalogue(), policy);
}

TEST_CASE("prompts are marked for a client that asks") {
    FakeServer server;
    TextClient client{server};

    SECTION("with EOR, from the one that is showing, until it asks no more") {
        CHECK(client.send("\xff\xfd\x19") == "\xff\xfb\x19\xff\xef");
        CHECK(client.send("\xff\xfe\x03").empty());
        CHECK_THAT(client.send("play line\r\n"), EndsWith("Enter input: \xff\xef"));
        client.send("\xff\xfe\x19");
        CHECK_THAT(client.send("d"), EndsWith("Enter input: \xff\xf9"));
    }
    SECTION("with GA") {
        CHECK(client.send("\xff\xfe\x03") == "\xff\xf9");
        CHECK(client.send("\r\n") == "warren> \xff\xf9");
    }
    SECTION("and not for one that only agrees to the end of a full screen") {
        client.send("screen\r\n\xff\xfd\x03\x1b[H\r\x1b[F\r");
        CHECK(client.send("\xff\xfe\x03\r\n") == "warren> ");
    }
}

TEST_CASE("the password") {
    FakeServer server;
    lockWithPassword(server);
    TextClient client{server};
    REQUIRE_THAT(client.greeting(), EndsWith("Password: "));

    SECTION("is not echoed by a client that has negotiated, and its prompt is marked") {
        CHECK(client.send("\xff\xfd\x19") == "\xff\xfb\x19\xff\xfb\x01\xff\xef");
        CHECK(client.send("\xff\xfd\x01").empty());
        CHECK_THAT(client.send(GENERATE("sesame\r\n", "wrong\r\n")),
                   StartsWith("\xff\xfc\x01\r\n") && !has("\x1b"));
    }
    SECTION("is wiped from a telnet that has not") {
        CHECK_THAT(client.send("sesame\r\n"),
                   StartsWith("\x1b[A\r\x1b[JPassword: \r\nWarren") && !has("\xff"));
    }
    SECTION("brings netcat neither telnet bytes nor escape sequences") {
        CHECK_THAT(client.send("sesame\n"), StartsWith("Warren") && !has("\xff") && !has("\x1b"));
    }
    SECTION("is no guess in another encoding") {
        CHECK_THAT(client.send("s\xe9same\n"), has("not UTF-8"));
        CHECK(server.app().wrongPasswords() == 0);
    }
}

TEST_CASE("an HTTP request is refused, and none of it is run") {
    FakeServer server;
    TextClient bystander{server};
    if (GENERATE(false, true)) {
        lockWithPassword(server);
    }
    const std::string start = GENERATE(as<std::string>{}, "GET / HTTP/1.0", "OPTIONS * HTTP/1.1",
                                       "POST /" + std::string(2000, 'x') + " HTTP/1.1");
    TextClient client{server};
    CHECK_THAT(client.send(start + "\r\nHost: here\r\n\r\nsesame\nsay boo\n"),
               StartsWith("\r\nThis is a game server, not a web server.") && EndsWith("nc.\r\n"));
    CHECK(client.endpoint().isClosed());
    CHECK(bystander.read().empty());
    CHECK(server.app().wrongPasswords() == 0);
}

TEST_CASE("talking about HTTP is no request") {
    FakeServer server;
    CHECK_THAT(TextClient{server}.send(GENERATE("SAY try HTTP/1.1\n", "/SAY try HTTP/1.1\n")),
               has("> try HTTP/1.1"));
}

TEST_CASE("a farewell gives the way back to a seat that is kept") {
    Table table{gameOf("1 4\n\nA B 0 0\nI 0 3\n"), "coop", 1};

    SECTION("in text") {
        table[0].endpoint().dismiss();
        CHECK_THAT(table[0].read(),
                   EndsWith("resume " + table.token(0) + "\nThe server is shutting down.\n"));
    }
    SECTION("after Ctrl-D in telnet") {
        CHECK_THAT(table[0].send("\xff\xf1\x04"), EndsWith("resume " + table.token(0) + "\r\n"));
    }
    SECTION("to a print client") {
        table[0].send("protocol 1\n");
        table[0].endpoint().dismiss();
        CHECK_THAT(table[0].read(), EndsWith("resume " + table.token(0)));
    }
    SECTION("and not to one that was given up") {
        CHECK_THAT(table[0].send("quit\n"), EndsWith("Goodbye.\n"));
    }
}

}  // namespace
}  // namespace warren::test
