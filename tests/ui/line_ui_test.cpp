#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

std::string lineFrame(const std::string& row) {
    return "Score: 0\nItems remaining: 1\n******\n*" + row + "*\n******\nEnter input: ";
}

constexpr const char* kInvalidKey = "Invalid input.\nEnter input: ";

TEST_CASE("the lobby") {
    FakeServer server;
    TextClient client{server};

    SECTION("lists its commands and games, in any letter case") {
        CHECK_THAT(client.send("HeLp\n"), has("play GAME") && has("name [NAME]") && EndsWith("\nwarren> "));
        CHECK_THAT(client.send("  GAMES \n"), has("demo") && has("The line"));
    }
    SECTION("says what is wrong with a command") {
        CHECK_THAT(client.send("dance\n"), StartsWith("There is no command 'dance'. Type 'help'"));
        CHECK_THAT(client.send("play\n"), StartsWith("Something is missing. Type: play GAME"));
        CHECK_THAT(client.send("play nothing\n"), has("no game called 'nothing'") && has("'games'"));
        CHECK_THAT(client.send(std::string(5000, 'x') + '\n'), StartsWith("That line is too long"));
    }
    SECTION("does nothing for a single letter or an empty line") {
        CHECK(client.send("q\n\nw\n") == "warren> warren> warren> ");
    }
    SECTION("takes Backspace and Ctrl-U, and drops escape sequences") {
        CHECK(client.send("oops\x15namx\be Zoé\x7f\x1b[Aë\n") == "You are Zoë.\nwarren> ");
    }
    SECTION("says goodbye, and hears no more") {
        CHECK(client.send("quit\nhelp\n") == "Goodbye.\n");
        CHECK(client.endpoint().isClosed());
    }
    SECTION("runs a last line that has no end") {
        client.send("\nname al");
        CHECK(client.hangUp() == "You are al.\nwarren> ");
    }
}

TEST_CASE("a name is one short word, and belongs to one visitor at a time") {
    FakeServer server;
    TextClient first{server};
    {
        TextClient second{server};
        second.send("name Ada\n");
        CHECK_THAT(first.send("name ADA\n"), has("already called"));
    }
    CHECK_THAT(first.send("name ADA\n"), StartsWith("You are ADA."));
    CHECK_THAT(first.send("name two words\n"), has("one word"));
    CHECK_THAT(first.send("name ADA\xe2\x80\x8b\n"), has("one word"));
    CHECK_THAT(first.send("name 12345678901234567\n"), has("1 to 16"));
    CHECK_THAT(first.send("name éééééééééééééééé\n"), StartsWith("You are"));
}

TEST_CASE("in a game") {
    FakeServer server;
    TextClient client{server};
    REQUIRE_THAT(client.send("play line\n"), EndsWith("\n" + lineFrame("A  $")));

    SECTION("each key is applied on arrival, and white space is nothing") {
        CHECK(client.send("d") == lineFrame(" A $"));
        CHECK(client.send(" \t\r\n").empty());
        CHECK(client.send("da\n") == lineFrame("  A$") + lineFrame(" A $"));
    }
    SECTION("an escape sequence or a multi-byte character is one unknown key") {
        CHECK(client.send("\x1b[C") == kInvalidKey);
        CHECK(client.send("世") == kInvalidKey);
    }
    SECTION("the ending is followed by the lobby, where leftover keys do nothing") {
        CHECK_THAT(client.send("ddddaw\nw\n"),
                   has("won.\nFinal score: 1\nThat is 1st") && EndsWith("\nwarren> warren> "));
    }
    SECTION("a command typed straight after the last key still works") {
        CHECK_THAT(client.send("qgames\n"), has("The line"));
    }
    SECTION("a line that starts with a slash and a word is a command") {
        CHECK_THAT(client.send("/help\n"),
                   has("/leave") && has("a power orb") && EndsWith("\nEnter input: "));
        CHECK_THAT(client.send("/play demo\n"), has("only in the lobby"));
        CHECK(client.send("/leave\n") == "warren> ");
    }
    SECTION("any other slash is a key") {
        CHECK(client.send("/\n") == kInvalidKey);
        CHECK(client.send("/ d\n") == kInvalidKey + lineFrame(" A $"));
        CHECK(client.send("a/d\n") == lineFrame("A  $") + kInvalidKey + lineFrame(" A $"));
    }
    SECTION("the end of input adds nothing") {
        CHECK(client.hangUp().empty());
        CHECK(client.endpoint().isClosed());
    }
}

TEST_CASE("a game that binds the slash keeps it") {
    FakeServer server;
    TextClient client{server};
    client.send("play slash\n");
    CHECK(client.send("/w") == lineFrame(" A $") + lineFrame(" A $"));
}

TEST_CASE("players of one game do not share a world") {
    FakeServer server;
    TextClient first{server};
    TextClient second{server};
    first.send("play line\nd");
    second.send("play line\nddd");
    CHECK(first.send("a") == lineFrame("A  $"));
}

}  // namespace
}  // namespace warren::test
