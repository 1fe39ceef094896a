#include "common/unicode.hpp"

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

TEST_CASE("printable text keeps letters and loses what steers a terminal") {
    CHECK(printable("Zoë 世界") == "Zoë 世界");
    CHECK(printable("a\x1b[2J\r\n\x7f") == "a?[2J???");
    CHECK(printable("\xc2\x9b|\x9b|\xc0\x9b") == "?|?|??");
    std::string reversing;
    appendUtf8(reversing, 0x202E);
    CHECK(printable(reversing) == "?");
}

TEST_CASE("widths count a terminal's columns") {
    CHECK(displayWidth("Zoë") == 3);
    CHECK(displayWidth("e\xcc\x81") == 1);
    CHECK(displayWidth("世界") == 4);
    CHECK(clipped("a世界", 4) == "a世");
    CHECK(padded("世", 4) == "世  ");
    CHECK(shortened("abcdefghij", 8) == "abcde...");
}

TEST_CASE("Backspace takes a whole character") {
    std::string text = "a世";
    dropLastCharacter(text);
    CHECK(text == "a");
    dropLastCharacter(text);
    dropLastCharacter(text);
    CHECK(text.empty());
}

}  // namespace
}  // namespace warren::test
