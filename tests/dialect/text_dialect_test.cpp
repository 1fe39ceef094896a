#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clients.hpp"

namespace warren::test {
namespace {

using namespace std::string_literals;

constexpr const char* kPuttyOpening =
    "\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03";

TEST_CASE("the greeting ends its lines with CR LF") {
    FakeServer server;
    const TextClient client{server};
    CHECK_THAT(client.greeting(), StartsWith("Warren") && EndsWith("\r\nwarren> "));
    CHECK(std::ranges::count(client.greeting(), '\r') == std::ranges::count(client.greeting(), '\n'));
}

TEST_CASE("the server's line ends follow the client's first line") {
    const auto [first, end] = GENERATE(table<std::string, std::string>({
        {"\n", "\n"},
        {"\n\r\n", "\n"},
        {"\r\n", "\r\n"},
        {"\r\0"s, "\r\n"},
        {"\r", "\r\n"},
        {kPuttyOpening + "\n"s, "\r\n"},
        {"\n\xff\xf1", "\r\n"},
    }));
    FakeServer server;
    TextClient client{server};
    client.send(first);
    CHECK(client.send("name al\n") == "You are al." + end + "warren> ");
    CHECK_THAT(client.send("play line\n"), EndsWith("*A  $*" + end + "******" + end + "Enter input: "));
}

TEST_CASE("telnet commands are answered, and are never keys") {
    FakeServer server;
    TextClient client{server};
    client.send("play line\r\n");
    CHECK(client.send(kPuttyOpening) ==
          "\xff\xfe\x1f\xff\xfe\x20\xff\xfe\x18\xff\xfe\x27\xff\xfc\x01\xff\xfe\x03\xff\xfc\x03");
    CHECK(client.send("\xff\xf4\xff\xfd\x06") == "\xff\xfc\x06");
    CHECK(client.send("\xff\xfa\x1f\0d\xff\xff\0q\xff\xf0\xff\xf1\xff\xf7\xff\xfc\x01\xff\xfe\x01"s).empty());
    CHECK_THAT(client.send("d"), has("* A $*"));
}

TEST_CASE("an unescaped 255 in a window size does not turn into keys") {
    FakeServer server;
    TextClient client{server};
    client.send("play line\r\n");
    const std::string size =
        GENERATE("\0\xff\0q"s, "\0q\0\xff"s, "\0\xff\0\xff"s, "\0q\0\xff\xff"s, "\0q\0\xf0"s);
    CHECK(client.send("\xff\xfa\x1f" + size + "\xff\xf0").empty());
    CHECK_THAT(client.send("d"), has("* A $*"));
}

TEST_CASE("telnet's Ctrl-C forgets the half-typed line") {
    FakeServer server;
    TextClient client{server};
    CHECK_THAT(client.send("pla\xff\xf4name al\r\n"), has("You are al."));
}

TEST_CASE("Ctrl-D ends the visit") {
    FakeServer server;
    TextClient client{server};
    client.send("play line\r\n");
    CHECK(client.send(GENERATE(as<std::string>{}, "\x04", "\xff\xec")).empty());
    CHECK(client.endpoint().isClosed());
}

TEST_CASE("a client cannot start compression") {
    FakeServer server;
    TextClient client{server};
    CHECK_THAT(client.send("\xff\xfa\x56\xff\xf0xxxx"), has("compressed"));
    CHECK(client.endpoint().isClosed());
}

TEST_CASE("text input split at any bytes gets the same answer") {
    game::Random random{GENERATE(range(1U, 41U))};
    const std::vector<std::string> pieces{"play demo\r\n",
                                          "play line\n",
                                          "w",
                                          "a",
                                          "d",
                                          "q",
                                          "\r\0"s,
                                          "\n",
                                          "\x1b[A",
                                          "é",
                                          "/help\r\n",
                                          "/",
                                          "\x7f",
                                          kPuttyOpening,
                                          "\xff\xff",
                                          "\xff\xfa\x18wasd\xff\xf0"};
    std::string input;
    for (int i = 0; i < 60; ++i) {
        input += random.pick(pieces);
    }
    FakeServer server;
    TextClient split{server};
    std::string answer;
    for (std::string_view rest = input; !rest.empty();) {
        const std::string_view piece = rest.substr(0, static_cast<std::size_t>(random.between(1, 3)));
        rest.remove_prefix(piece.size());
        answer += split.send(piece);
    }
    FakeServer other;
    CHECK(withoutSecrets(answer) == withoutSecrets(TextClient{other}.send(input)));
}

TEST_CASE("input waits while output does") {
    FakeServer server;
    TextClient client{server};
    client.send("play demo\n");
    const std::string flood(10'000, 'a');
    std::string_view rest = flood;
    client.endpoint().receive(rest);
    std::string output;
    client.endpoint().takeOutput(output);
    CHECK(rest.size() > 9'000);
    CHECK(output.size() < dialect::Endpoint::kHighWater + 1000);
}

}  // namespace
}  // namespace warren::test
