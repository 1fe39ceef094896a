#include "common/key_decoder.hpp"

#include <algorithm>
#include <vector>

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using namespace std::string_view_literals;

std::vector<Key> decodeKeys(std::string_view bytes, KeyDecoder::Mode mode = KeyDecoder::Mode::Lines) {
    KeyDecoder decoder;
    decoder.setMode(mode);
    std::vector<Key> keys;
    const auto keep = [&](const DecodedKeys& some) { keys.insert(keys.end(), some.begin(), some.end()); };
    for (const char byte : bytes) {
        keep(decoder.feed(byte));
    }
    keep(decoder.flush());
    return keys;
}

std::vector<Key> fullScreenKeys(std::string_view bytes) {
    return decodeKeys(bytes, KeyDecoder::Mode::FullScreen);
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
    CHECK(decodeKeys("\xe4\xb8w") == std::vector{Key::Malformed, keyOf('w')});
    CHECK(decodeKeys("\x1b[1\nw") == std::vector{Key::Unknown, Key::Enter, keyOf('w')});
    CHECK(decodeKeys("\x1b]x\nw") == std::vector{Key::Unknown, Key::Enter, keyOf('w')});
    CHECK(decodeKeys("\x1b\x1b[A\x1b") == std::vector{Key::Escape, Key::Up, Key::Escape});
    CHECK(decodeKeys("\x80\xed\xa0\x80") == std::vector{Key::Malformed, Key::Malformed});
}

TEST_CASE("on a full screen, whatever follows Esc at once is one unknown key with it") {
    const std::string sequence = GENERATE(
        as<std::string>{}, "\x1b\x7f", "\x1b\b", "\x1b\r", "\x1b\r\n", std::string("\x1b\r\0", 3), "\x1b\t",
        "\x1b ", "\x1b\x03", "\x1bq", "\x1bй", "\x1b\x1b[A", "\x1b\x1bOA", "\x1b\x1b[3~", "\x1b[1;5A",
        "\x1b[15;2~", "\x1bOP", "\x1bOM", "\x1b[[A", "\x1b[Z", "\x1b[I", "\x1b[7$", "\x1b[11^", "\x1b[8@",
        "\x1bOa", "\x1b[?2004;1$y", "\x1b[113;5u", "\x1b[M qq", "\x1b[M#\xc8\x7f", "\x1b[<0;12;34m",
        "\x1bP>|quux 1\x1b\\", "\x1b_Gq=1\x1b\\", "\x1b^q\x1b\\", "\x1bXq\x1b\\", "\x1b]0;q\a");
    CHECK(fullScreenKeys(sequence + 'w') == std::vector{Key::Unknown, keyOf('w')});
}

TEST_CASE("a pause ends Alt with a key that could start a sequence") {
    CHECK(fullScreenKeys(GENERATE("\x1b[", "\x1bO", "\x1bP", "\x1b_", "\x1b]", "\x1b\x1b")) ==
          std::vector{Key::Unknown});
    CHECK(fullScreenKeys("\x1b") == std::vector{Key::Escape});
}

TEST_CASE("rxvt's Home and End are known") {
    CHECK(fullScreenKeys("\x1b[7~\x1b[8~") == std::vector{Key::Home, Key::End});
}

TEST_CASE("Tab and Ctrl-L are white space only in lines") {
    CHECK(decodeKeys("\t\f") == std::vector{Key::Space, Key::Space});
    CHECK(fullScreenKeys("\t\f") == std::vector{Key::Tab, Key::CtrlL});
}

TEST_CASE("in lines, Esc leaves a line end alone, and a paste is keys") {
    CHECK(decodeKeys("\x1b\n") == std::vector{Key::Escape, Key::Enter});
    CHECK(decodeKeys("\x1b[200~w\n\x1b[201~") ==
          std::vector{Key::Unknown, keyOf('w'), Key::Enter, Key::Unknown});
}

TEST_CASE("a paste is printable text on one line") {
    CHECK(fullScreenKeys("\x1b[200~é\r\n\x7f\x03\x04\x1b[Aw\t\x1b[201~\r") ==
          std::vector{Key::PasteStart, Key{U'é'}, Key::Space, keyOf('w'), Key::Space, Key::PasteEnd,
                      Key::Enter});
}

TEST_CASE("no unfinished sequence hides the start or the end of a paste") {
    const std::string part =
        GENERATE(as<std::string>{}, "\x1b", "\x1b[", "\x1b[1;", "\x1b]", "\x1bP", "\x1b[M");
    CHECK(fullScreenKeys("\x1b[200~" + part + "\x1b[201~w") ==
          std::vector{Key::PasteStart, Key::PasteEnd, keyOf('w')});
    CHECK(std::ranges::count(fullScreenKeys(part + "\x1b[200~"), Key::PasteStart) == 1);
}

}  // namespace
}  // namespace warren::test
