#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("the menu starts a game, and comes back after its ending") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", ""}};
    CHECK_THAT(client.screen(), has("> demo"));
    client.type("\x1b[B\r");
    CHECK_THAT(client.screen(), has("*A  $*") && has("a left  d right  w up  s down  q quit  h hint"));
    client.type("d\x1b[C\x1bOC");
    CHECK_THAT(client.screen(), has("*   A*") && has("You have won. Final score: 1"));
    client.type("\r");
    CHECK_THAT(client.screen(), has("line             won in 3") && has("> slash"));
    client.type("q");
    CHECK(client.goodbye().reason == CloseReason::Done);
}

TEST_CASE("in a full-screen game") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play line"}};

    SECTION("Esc pauses, and keys then move nothing") {
        client.press(Key::Escape);
        client.type("d");
        CHECK_THAT(client.screen(), has("Paused") && has("> Resume"));
        client.type("\r");
        CHECK_THAT(client.screen(), has("*A  $*"));
    }
    SECTION("the help screen explains this game") {
        client.type("?");
        CHECK_THAT(client.screen(), has("How to play orbs") && has("B  you, with power"));
        client.press(Key::Escape);
        CHECK_THAT(client.screen(), has("*A  $*"));
    }
    SECTION("the pause menu can quit") {
        client.press(Key::Escape);
        client.press(Key::End);
        client.type("\r");
        CHECK_FALSE(client.isConnected());
    }
    SECTION("a player who is still moving does not sweep the ending away") {
        client.type("ddddds\x1b[A");
        CHECK(client.isConnected());
        server.wait(1s);
        client.type("dx");
        CHECK_THAT(client.screen(), has("'x' does nothing here") && has("e review"));
        client.type(" ");
        CHECK_FALSE(client.isConnected());
    }
    SECTION("quitting has an ending too") {
        client.type("q");
        CHECK_THAT(client.screen(), has("You have quit."));
        client.type("q");
        CHECK_FALSE(client.isConnected());
    }
}

TEST_CASE("the game's own keys win over the help key") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play slash"}};
    client.type("//?");
    CHECK_THAT(client.screen(), has("* A $*") && !has("? help"));
}

TEST_CASE("arrows turn and step in portals") {
    FakeServer server;
    NativeClient client{server, {Display::FullScreen, "", "play demo"}};
    client.type("\x1b[D\x1b[A\x1b[B\x1b[C");
    CHECK_THAT(client.screen(), has("Moves remaining: 19") && has("|  v..&&.."));
}

}  // namespace
}  // namespace warren::test
