#include "server/game/file/encoding.hpp"

#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

std::string decodedUtf16(std::u16string_view text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(bigEndian ? unit >> 8U : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8U);
    }
    return game::normalisedText(bytes);
}

TEST_CASE("UTF-8 is read as it is, without its mark") {
    const std::string text =
        GENERATE(as<std::string>{}, "", "a", "+/v8secret", "# Café\n", "# 世界 Мир 😀\n");
    CHECK(game::normalisedText(text) == text);
    CHECK(game::normalisedText("\uFEFF" + text) == text);
}

TEST_CASE("UTF-16 is read in both orders, with or without a mark, however short") {
    const bool bigEndian = GENERATE(false, true);
    const std::u16string mark = GENERATE(as<std::u16string>{}, u"", u"\uFEFF");
    CHECK(decodedUtf16(mark, bigEndian).empty());
    CHECK(decodedUtf16(mark + u"a", bigEndian) == "a");
    CHECK(decodedUtf16(mark + u"pässword\r\n", bigEndian) == "pässword\n");
    CHECK(decodedUtf16(mark + u"\r\n# Мир 😀", bigEndian) == "\n# Мир 😀");
    CHECK(decodedUtf16(mark + u"#世界の迷路を歩いて宝物を全部集めよう", bigEndian) ==
          "#世界の迷路を歩いて宝物を全部集めよう");
}

TEST_CASE("a broken UTF-16 character is replaced, and the rest is read") {
    CHECK(decodedUtf16(u"a\xD83Dz\xDE00", GENERATE(false, true)) == "a\uFFFDz\uFFFD");
    CHECK(game::normalisedText({"a\0b", 3}) == "a\uFFFD");
}

TEST_CASE("a byte that is not UTF-8 is Latin-1, even beside UTF-8") {
    CHECK(game::normalisedText("# Caf\xe9 cr\xe8me \xe0") == "# Café crème à");
    CHECK(game::normalisedText("Zo\xeb, Zoë, \xe4\xb8!") == "Zoë, Zoë, ä¸!");
    CHECK(game::normalisedText("\x93hi\x94") == "\u0093hi\u0094");
}

TEST_CASE("line ends become LF, and other white space becomes spaces") {
    CHECK(game::normalisedText("a\r\nb\rc\n\r\r\n") == "a\nb\nc\n\n\n");
    CHECK(game::normalisedText("\t\v\f\xa0|\u00A0\u2003\u202F\u3000") == "    |    ");
}

}  // namespace
}  // namespace warren::test
