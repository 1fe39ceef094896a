#include "common/unicode.hpp"

#include <future>

#include "common/layout.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

constexpr std::string_view kFlag = "\U0001F1E9\U0001F1EA";
constexpr std::string_view kFamily = "\U0001F468\u200D\U0001F469\u200D\U0001F467";

TEST_CASE("printable text keeps letters and loses what steers a terminal") {
    CHECK(printable("Zoë 世界") == "Zoë 世界");
    CHECK(printable("a\x1b[2J\r\n\x7f") == "a?[2J???");
    CHECK(printable("\xc2\x9b|\x9b|\xc0\x9b") == "?|?|??");
    std::string reversing;
    appendUtf8(reversing, 0x202E);
    CHECK(printable(reversing) == "?");
}

TEST_CASE("each byte of a malformed character is one question mark") {
    CHECK(printable("\xe4\xb8|\xed\xa0\x80|\xf4\x90\x80\x80|\xf0\x9f\x98") == "??|???|????|???");
    CHECK(displayWidth("\xe4\xb8") == 2);
}

TEST_CASE("separators, direction marks and what is no character are not printable") {
    CHECK_FALSE(
        isPrintable(GENERATE(as<char32_t>{}, 0x85U, 0x61CU, 0x2028U, 0x2029U, 0x2069U, 0xD800U, 0x110000U)));
    CHECK(isPrintable(0x200D));
}

TEST_CASE("widths count a terminal's columns") {
    CHECK(displayWidth("Zoë") == 3);
    CHECK(displayWidth("e\xcc\x81") == 1);
    CHECK(displayWidth("世界") == 4);
    CHECK(clipped("a世界", 4) == "a世");
    CHECK(padded("世", 4) == "世  ");
    CHECK(shortened("abcdefghij", 8) == "abcde...");
}

TEST_CASE("widths are the ones that ncurses counts") {
    CHECK(displayWidth("\u00AD\u0600") == 2);
    CHECK(displayWidth("\u200B\u20DD\uFE0F") == 0);
    CHECK(displayWidth("\u1112\u1161\u11AB") == 2);
    CHECK(displayWidth("\uFF21\u3248\u4DC0") == 6);
    CHECK(displayWidth(kFlag) == 2);
    CHECK(displayWidth(kFamily) == 6);
}

TEST_CASE("a grapheme cluster is taken, clipped and erased as one piece") {
    const std::string cluster{
        GENERATE(as<std::string_view>{}, kFlag, kFamily, "e\u0301", "\U0001F44D\U0001F3FD", "x")};
    std::string text = cluster + cluster;
    std::string_view rest = text;
    CHECK(takeCluster(rest) == cluster);
    CHECK(rest == cluster);
    CHECK(clipped(text, displayWidth(cluster) - 1).empty());
    CHECK(clipped(text, displayWidth(cluster)) == cluster);
    CHECK(clipped(text, displayWidth(text) - 1) == cluster);
    dropLastCharacter(text);
    CHECK(text == cluster);
}

TEST_CASE("a cluster that is wider than a row still wraps") {
    std::string chain;
    for (int i = 0; i < 50; ++i) {
        chain += "\U0001F468\u200D";
    }
    REQUIRE(displayWidth(clipped(chain, 78)) == 78);
    CHECK(wrapped(chain, Style::Plain).size() == 2);
}

TEST_CASE("two threads can cut text at once") {
    const auto cutsWell = [](std::string_view cluster) {
        const std::string text = std::string{cluster}.append(cluster);
        bool well = true;
        for (int i = 0; i < 2000; ++i) {
            well = well && clipped(text, displayWidth(text) - 1) == cluster;
        }
        return well;
    };
    auto other = std::async(std::launch::async, cutsWell, kFlag);
    CHECK(cutsWell(kFamily));
    CHECK(other.get());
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
