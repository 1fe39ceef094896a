#include "server/game/file/encoding.hpp"

#include <cstdint>

#include "common/unicode.hpp"

namespace warren::game {
namespace {

enum class Encoding : std::uint8_t { Utf8, Utf16LittleEndian, Utf16BigEndian };

constexpr char32_t kByteOrderMark = 0xFEFF;
constexpr char32_t kReplacement = 0xFFFD;

// A game file starts with an ASCII character, so a zero beside it shows UTF-16 even without a mark.
Encoding encodingOf(std::string_view bytes) {
    if (bytes.size() < 2 || (bytes[0] == 0 && bytes[1] == 0)) {
        return Encoding::Utf8;
    }
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) {
        return Encoding::Utf16LittleEndian;
    }
    return bytes.starts_with("\xFE\xFF") || bytes[0] == 0 ? Encoding::Utf16BigEndian : Encoding::Utf8;
}

char32_t takeUtf16Unit(std::string_view& bytes, Encoding encoding) {
    if (bytes.size() < 2) {
        bytes = {};
        return kReplacement;
    }
    const char32_t first = static_cast<unsigned char>(bytes[0]);
    const char32_t second = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return encoding == Encoding::Utf16BigEndian ? (first << 8U) | second : (second << 8U) | first;
}

char32_t takeUtf16(std::string_view& bytes, Encoding encoding) {
    const char32_t high = takeUtf16Unit(bytes, encoding);
    if (high < 0xD800 || high > 0xDFFF) {
        return high;
    }
    std::string_view after = bytes;
    const char32_t low = takeUtf16Unit(after, encoding);
    if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
        return kReplacement;
    }
    bytes = after;
    return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

// A byte that is not UTF-8 is read as Latin-1, which covers the accents of Notepad's "ANSI".
char32_t takeUtf8OrLatin1(std::string_view& bytes) {
    const auto first = static_cast<unsigned char>(bytes.front());
    return takeCharacter(bytes).value_or(first);
}

bool isSpace(char32_t character) {
    return character == '\t' || character == '\v' || character == '\f' || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200A) || character == 0x202F || character == 0x3000;
}

}  // namespace

std::string normalisedText(std::string_view bytes) {
    const Encoding encoding = encodingOf(bytes);
    std::string text;
    text.reserve(bytes.size());
    char32_t previous = 0;
    while (!bytes.empty()) {
        const char32_t character =
            encoding == Encoding::Utf8 ? takeUtf8OrLatin1(bytes) : takeUtf16(bytes, encoding);
        if (character == '\r') {
            text += '\n';
        } else if (isSpace(character)) {
            text += ' ';
        } else if (character != kByteOrderMark && (character != '\n' || previous != '\r')) {
            appendUtf8(text, character);
        }
        previous = character;
    }
    return text;
}

}  // namespace warren::game
