#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

using namespace std::string_literals;

TEST_CASE("the line that asks for the native dialect may end either way") {
    FakeServer server;
    TextClient client{server};
    std::string bytes = GENERATE("protocol 1\n"s, "PROTOCOL 1\r\n"s, "\xff\xf1protocol 1\r\0"s);
    appendMessage(bytes, Hello{Display::Print, "", "play line"});
    CHECK_THAT(client.send(bytes), StartsWith("\0\x02\x01\x01"s) && EndsWith("Enter input: "));
}

TEST_CASE("an unknown protocol version is refused in words") {
    FakeServer server;
    TextClient client{server};
    CHECK_THAT(client.send("protocol 2\n"),
               has("Unknown protocol version '2': this server speaks protocol 1."));
    CHECK(client.endpoint().isClosed());
}

TEST_CASE("a malformed message is refused with its cause") {
    const auto [bytes, cause] = GENERATE(table<std::string, std::string>({
        {"\x01\x63", "unknown type 99"},
        {"\0"s, "ends too soon"},
        {"\x01\x02", "ends too soon"},
        {"\x03\x02ww", "surplus bytes"},
        {"\x05\x02\xff\xff\xff\x7f", "where the limit is"},
        {"\xff\xff\x7f", "a message length of"},
        {"\x80\x80\x80\x80\x80\x80", "more than 5 bytes"},
        {"\x05\x01\0\0\0\0"s, "a second Hello"},
    }));
    FakeServer server;
    NativeClient client{server, {Display::Print, "", "play line"}};
    client.sendBytes(bytes);
    CHECK(client.goodbye().reason == CloseReason::Dropped);
    CHECK_THAT(client.goodbye().message, has(cause));
}

TEST_CASE("a key before Hello, or half a message, is refused") {
    FakeServer server;
    CHECK_THAT(TextClient{server}.send("protocol 1\n\x02\x02w"), has("before Hello"));
    TextClient client{server};
    client.send("protocol 1\n\x09\x01");
    CHECK_THAT(client.hangUp(), has("in the middle of a message"));
}

TEST_CASE("an opening that cannot be done is refused") {
    const Display display = GENERATE(Display::Print, Display::FullScreen);
    FakeServer server;
    CHECK(NativeClient{server, {display, "", "play nothing"}}.goodbye().reason == CloseReason::Refused);
    CHECK(NativeClient{server, {display, "two words", ""}}.goodbye().reason == CloseReason::Refused);
}

TEST_CASE("in print mode the end of input is the quit key, and notices stay out of the transcript") {
    FakeServer server;
    NativeClient client{server, {Display::Print, "", "play line"}};
    client.type("/help\n");
    client.send(InputEnd{});
    CHECK(client.output() ==
          "Score: 0\nItems remaining: 1\n******\n*A  $*\n******\nEnter input: Enter input: "
          "You have quit.\nFinal score: 0\n");
    CHECK_THAT(client.notices(), has("/leave"));
    CHECK(client.goodbye().reason == CloseReason::Done);
}

TEST_CASE("the native and the text dialect print the same") {
    game::Random random{GENERATE(range(1U, 21U))};
    const std::string opening = random.oneIn(2) ? "play demo" : "play line";
    std::string keys;
    for (int i = 0; i < 100; ++i) {
        keys += random.pick(std::array{"w", "w", "a", "d", "s", "x", " ", "\n", "é", "\x1b[A"});
    }
    keys += 'q';
    FakeServer server;
    NativeClient native{server, {Display::Print, "", opening}};
    native.type(keys);
    CHECK_THAT(TextClient{server}.send(opening + '\n' + keys), has("\n" + native.output()));
}

TEST_CASE("the demo's winning run costs at most a fifth of the text dialect's bytes") {
    const Display display = GENERATE(Display::Print, Display::FullScreen);
    FakeServer server;
    NativeClient native{server, {display, "", "play demo"}};
    native.type(kDemoWin);
    const std::string text = TextClient{server}.send("play demo\n" + std::string{kDemoWin});
    REQUIRE_THAT(text, has("You won the game."));
    CHECK(native.bytesExchanged() * 5 <= text.size());
}

}  // namespace
}  // namespace warren::test
