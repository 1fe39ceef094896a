#include "common/unicode.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>
#include <memory>
#include <type_traits>

namespace warren {
namespace {

constexpr bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

constexpr bool isScalarValue(char32_t character) {
    return character <= kLastCodePoint && (character < 0xD800 || character > 0xDFFF);
}

// Asks a UTF-8 locale of its own: a server's locale says nothing about its players' terminals.
int characterWidth(char32_t character) {
    if (character < 0x80) {
        return 1;
    }
    static const std::unique_ptr<std::remove_pointer_t<locale_t>, void (*)(locale_t)> kUtf8{
        newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr), freelocale};
    locale_t previous = uselocale(kUtf8.get());
    const int width = wcwidth(static_cast<wchar_t>(character));
    uselocale(previous);
    return width < 0 ? 1 : width;
}

}  // namespace

bool isPrintable(char32_t character) {
    const bool control = character < ' ' || (character >= 0x7F && character < 0xA0);
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069) || character == 0x200E ||
                          character == 0x200F || character == 0x061C;
    return !control && !reorders && isScalarValue(character);
}

void appendUtf8(std::string& text, char32_t character) {
    constexpr std::array<char32_t, 4> kLeadMarks{0x00, 0xC0, 0xE0, 0xF0};
    unsigned following = 0;
    for (const char32_t limit : {0x80U, 0x800U, 0x10000U}) {
        following += character >= limit ? 1 : 0;
    }
    text += static_cast<char>(kLeadMarks.at(following) | (character >> (6 * following)));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | ((character >> (6 * following)) & 0x3FU));
    }
}

std::size_t utf8Length(unsigned char lead) {
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    if (lead < 0xE0) {
        return 2;
    }
    return lead < 0xF0 ? 3 : 4;
}

std::optional<char32_t> takeCharacter(std::string_view& text) {
    constexpr std::array<char32_t, 5> kSmallestOfLength{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t length = utf8Length(lead);
    text.remove_prefix(1);
    if (length == 1) {
        return lead;
    }
    if (length == 0 || length - 1 > text.size()) {
        return std::nullopt;
    }
    char32_t character = lead & (0x7FU >> length);
    for (const char byte : text.substr(0, length - 1)) {
        if (!isContinuation(byte)) {
            return std::nullopt;
        }
        character = (character << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    if (character < kSmallestOfLength.at(length) || !isScalarValue(character)) {
        return std::nullopt;
    }
    text.remove_prefix(length - 1);
    return character;
}

void dropLastCharacter(std::string& text) {
    bool more = true;
    while (more && !text.empty()) {
        more = isContinuation(text.back());
        text.pop_back();
    }
}

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return isPrintableAscii(byte); })) {
        return std::string{text};
    }
    std::string result;
    while (!text.empty()) {
        const char32_t character = takeCharacter(text).value_or('?');
        appendUtf8(result, isPrintable(character) ? character : U'?');
    }
    return result;
}

int displayWidth(std::string_view text) {
    int width = 0;
    while (!text.empty()) {
        width += characterWidth(takeCharacter(text).value_or('?'));
    }
    return width;
}

std::string_view clipped(std::string_view text, int columns) {
    std::string_view rest = text;
    while (!rest.empty()) {
        const std::size_t taken = text.size() - rest.size();
        columns -= characterWidth(takeCharacter(rest).value_or('?'));
        if (columns < 0) {
            return text.substr(0, taken);
        }
    }
    return text;
}

std::string shortened(std::string_view text, int columns) {
    constexpr std::string_view kEllipsis = "...";
    // Combining marks have no width, so the bytes need a bound of their own.
    constexpr std::size_t kMostBytesAColumn = 8;
    std::string safe = printable(text.substr(0, static_cast<std::size_t>(columns) * kMostBytesAColumn));
    if (displayWidth(safe) <= columns) {
        return safe;
    }
    return std::string{clipped(safe, columns - static_cast<int>(kEllipsis.size()))}.append(kEllipsis);
}

std::string padded(std::string_view text, int columns) {
    return std::string{text}.append(static_cast<std::size_t>(std::max(0, columns - displayWidth(text))), ' ');
}

}  // namespace warren
