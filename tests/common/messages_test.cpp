#include "common/messages.hpp"

#include <vector>

#include "common/frame_difference.hpp"
#include "common/wire.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using namespace std::string_literals;

template <typename Message>
std::string bytesOf(const Message& message) {
    std::string bytes;
    appendMessage(bytes, message);
    return bytes;
}

TEST_CASE("messages have the bytes that the protocol's page gives") {
    CHECK(bytesOf(Hello{Display::FullScreen, "al", "play x"}) ==
          "\x0d\x01\x01\x02"
          "al\x06play x\0"s);
    CHECK(bytesOf(KeyPress{keyOf('w')}) == "\x02\x02w"s);
    CHECK(bytesOf(KeyPress{Key::Enter}) == "\x04\x02\x81\x80\x44"s);
    CHECK(bytesOf(InputEnd{}) == "\x01\x03"s);
    CHECK(bytesOf(Welcome{}) == "\x02\x01\x01"s);
    CHECK(bytesOf(Text{Channel::Notice, "hi"}) == "\x05\x03\x01\x02hi"s);
    CHECK(bytesOf(Goodbye{CloseReason::Dropped, "x"}) == "\x04\x04\x02\x01x"s);
}

TEST_CASE("the keys for pastes and stray bytes are harmless to a server that does not know them") {
    const Key key = GENERATE(Key::PasteStart, Key::PasteEnd, Key::Malformed);
    CHECK(std::get<KeyPress>(parseClientMessage(bytesOf(KeyPress{key}).substr(1))).key == key);
    CHECK(key < Key::End);
    CHECK_FALSE(isPrintable(codePoint(key)));
}

TEST_CASE("a difference has the bytes that the protocol's page gives") {
    Frame frame;
    frame.header = {lineOf("Hi")};
    frame.grid.reset({{-1, 2}, {1, 3}});
    frame.grid.put({-1, 4}, {'$', Style::Yellow});
    frame.focus = {0, 2};
    SentFrame known;
    std::string bytes;
    appendDifference(bytes, known, frame);
    CHECK(bytes ==
          "\x01\x01\x01\x00\x02Hi\x00"
          "\x01\x03\x01\x04\x01\x02$\x03\x00"
          "\x00\x00"
          "\x00\x00"
          "\x00\x04"s);
}

TEST_CASE("messages split at any bytes decode the same") {
    const std::vector<ServerMessage> sent{Welcome{}, Text{Channel::Output, std::string(300, 'x')},
                                          FrameUpdate{"\0\xff"s}, Goodbye{CloseReason::Refused, "né"}};
    std::string stream;
    for (const ServerMessage& message : sent) {
        appendMessage(stream, message);
    }
    game::Random random{GENERATE(range(1U, 51U))};
    MessageSplitter splitter{1000};
    std::vector<ServerMessage> received;
    for (std::string_view rest = stream; !rest.empty();) {
        std::string_view piece =
            rest.substr(0, static_cast<std::size_t>(random.between(1, random.oneIn(9) ? 400 : 3)));
        rest.remove_prefix(piece.size());
        while (const auto bytes = splitter.next(piece)) {
            received.push_back(parseServerMessage(*bytes));
        }
    }
    CHECK(received == sent);
}

TEST_CASE("a server's text cannot steer the terminal") {
    const std::string bytes = bytesOf(Text{Channel::Output, "a\x1b[2J\r\nb"}).substr(1);
    CHECK(std::get<Text>(parseServerMessage(bytes)).text == "a?[2J?\nb");
}

}  // namespace
}  // namespace warren::test
