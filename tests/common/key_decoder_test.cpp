#include "common/key_decoder.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using namespace std::string_view_literals;

std::vector<Key> decodeKeys(std::string_view bytes) {
    KeyDecoder decoder;
    std::vector<Key> keys;
    const auto keep = [&](const DecodedKeys& some) { keys.insert(keys.end(), some.begin(), some.end()); };
    for (const char byte : bytes) {
        keep(decoder.feed(byte));
    }
    keep(decoder.flush());
    return keys;
}

TEST_CASE("every kind of line end is one Enter") {
    const auto end = GENERATE("\n"sv, "\r"sv, "\r\n"sv, "\r\0"sv);
    CHECK(decodeKeys(std::string{end} + 'w') == std::vector{Key::Enter, keyOf('w')});
    CHECK(decodeKeys(std::string{end}.append(end)) == std::vector{Key::Enter, Key::Enter});
}

TEST_CASE("arrows and Backspace are known in both their forms") {
    CHECK(decodeKeys("\x1b[A\x1bOA\x1b[B\x1bOC\x1b[D") ==
          std::vector{Key::Up, Key::Up, Key::Down, Key::Right, Key::Left});
    CHECK(decodeKeys("\b\x7f") == std::vector{Key::Backspace, Key::Backspace});
}

TEST_CASE("any other escape sequence is one unknown key") {
    const std::string sequence =
        GENERATE(as<std::string>{}, "\x1b[15~", "\x1b[1;5A", "\x1bOP", "\x1bw", "\x1b[[A",
                 "\x1b[<0;12;345678M", "\x1b]0;title\a", "\x1b]11;rgb:0/0/0\x1b\\");
    CHECK(decodeKeys(sequence + 'w') == std::vector{Key::Unknown, keyOf('w')});
}

TEST_CASE("a multi-byte character is one key") {
    CHECK(decodeKeys("é世😀") == std::vector{Key{U'é'}, Key{U'世'}, Key{U'😀'}});
}

TEST_CASE("a key that is cut short does not swallow the next") {
    CHECK(decodeKeys("\xe4\xb8w") == std::vector{Key::Unknown, keyOf('w')});
    CHECK(decodeKeys("\x1b[1\nw") == std::vector{Key::Unknown, Key::Enter, keyOf('w')});
    CHECK(decodeKeys("\x1b]x\nw") == std::vector{Key::Unknown, Key::Enter, keyOf('w')});
    CHECK(decodeKeys("\x1b\x1b[A\x1b") == std::vector{Key::Escape, Key::Up, Key::Escape});
    CHECK(decodeKeys("\x80\xed\xa0\x80") == std::vector{Key::Unknown, Key::Unknown});
}

}  // namespace
}  // namespace warren::test
