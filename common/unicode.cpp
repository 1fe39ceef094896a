#include "common/unicode.hpp"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <stdexcept>

namespace warren {
namespace {

// ICU has no widths, so this applies the rule of glibc's wcwidth, which ncurses follows, to ICU's properties.
int characterWidth(UChar32 character) {
    // Everything up to the soft hyphen shows, and so do the marks that stand before Arabic numbers.
    if (character <= 0xAD || u_hasBinaryProperty(character, UCHAR_PREPENDED_CONCATENATION_MARK) != 0) {
        return 1;
    }
    const int jamo = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
    if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0 ||
        jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) {
        return 0;
    }
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    const bool wideInGlibc =
        (character >= 0x3248 && character <= 0x324F) || (character >= 0x4DC0 && character <= 0x4DFF);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH || wideInGlibc ? 2 : 1;
}

inline int takeWidth(std::string_view& text) {
    if (U8_IS_SINGLE(text.front())) {
        text.remove_prefix(1);
        return 1;
    }
    return characterWidth(static_cast<UChar32>(takeCharacter(text).value_or('?')));
}

// An iterator is slow to make and cannot be shared, so each thread keeps one.
UBreakIterator* clustersOf(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    thread_local const icu::LocalUBreakIteratorPointer clusters{
        ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status)};
    const icu::LocalUTextPointer source{
        utext_openUTF8(nullptr, text.data(), static_cast<int>(text.size()), &status)};
    if (clusters.isValid() == 0 || source.isValid() == 0) {
        throw std::runtime_error{"ICU cannot find grapheme clusters"};
    }
    ubrk_setUText(clusters.getAlias(), source.getAlias(), &status);
    return clusters.getAlias();
}

std::string_view withoutLastCluster(std::string_view text) {
    const int size = static_cast<int>(text.size());
    const bool plain = size < 2 || isAscii(text.substr(text.size() - 2));
    const int start = plain ? size - 1 : ubrk_preceding(clustersOf(text), size);
    return text.substr(0, static_cast<std::size_t>(std::max(0, start)));
}

}  // namespace

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return U8_IS_SINGLE(byte); });
}

bool isPrintable(char32_t character) {
    const auto code = static_cast<UChar32>(character);
    return isPrintableAscii(character) ||
           (character <= UCHAR_MAX_VALUE && u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) == 0 &&
            (U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_CS_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) == 0);
}

// ICU's macros convert between kinds of byte without a cast.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
void appendUtf8(std::string& text, char32_t character) {
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, character);
    std::copy_n(bytes.begin(), length, std::back_inserter(text));
}

std::optional<char32_t> takeCharacter(std::string_view& text) {
    std::size_t length = 0;
    UChar32 character = 0;
    U8_NEXT(text, length, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU.
    text.remove_prefix(character < 0 ? 1 : length);
    return character < 0 ? std::nullopt : std::optional{static_cast<char32_t>(character)};
}
#pragma GCC diagnostic pop

std::string_view takeCluster(std::string_view& text) {
    const int length = isAscii(text.substr(0, 2)) ? 1 : ubrk_following(clustersOf(text), 0);
    const std::string_view cluster = text.substr(0, static_cast<std::size_t>(length));
    text.remove_prefix(cluster.size());
    return cluster;
}

void dropLastCharacter(std::string& text) {
    text.resize(withoutLastCluster(text).size());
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
        width += takeWidth(text);
    }
    return width;
}

std::string_view clipped(std::string_view text, int columns) {
    // No real cluster has more bytes. A longer one is cut inside, or it might fit in no row at all.
    constexpr std::size_t kLongestCluster = 64;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view fits = text.substr(0, text.size() - rest.size());
        columns -= takeWidth(rest);
        if (columns < 0) {
            const std::string_view whole = withoutLastCluster(text.substr(0, text.size() - rest.size()));
            return fits.size() - whole.size() > kLongestCluster ? fits : whole;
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
