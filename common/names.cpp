#include "common/names.hpp"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren {
namespace {

void checkIcu(UErrorCode status) {
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error{std::string{"ICU cannot compare names: "} + u_errorName(status)};
    }
}

icu::UnicodeString folded(const icu::UnicodeString& text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
    checkIcu(status);
    return normalizer->normalize(text, status);
}

icu::UnicodeString skeleton(const icu::UnicodeString& text) {
    UErrorCode status = U_ZERO_ERROR;
    static const icu::LocalUSpoofCheckerPointer checker{uspoof_open(&status)};
    icu::UnicodeString result;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, result, &status);
    checkIcu(status);
    return result;
}

bool has(char32_t character, UProperty property) {
    return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
}

bool isInCategories(char32_t character, std::uint32_t mask) {
    return (U_GET_GC_MASK(static_cast<UChar32>(character)) & mask) != 0;
}

// Persian, Mongolian and the Indic scripts need these, and so do joined emoji and some flags.
bool isJoiner(char32_t character) {
    constexpr char32_t kMongolianVowelSeparator = 0x180E;
    return has(character, UCHAR_JOIN_CONTROL) || character == kMongolianVowelSeparator ||
           (has(character, UCHAR_EMOJI_COMPONENT) && isInCategories(character, U_GC_CF_MASK));
}

bool isBlank(char32_t character) {
    constexpr char32_t kBlankBraille = 0x2800;
    return has(character, UCHAR_WHITE_SPACE) || character == kBlankBraille ||
           (has(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) && !has(character, UCHAR_VARIATION_SELECTOR));
}

bool passesForDigit(char32_t character) {
    const icu::UnicodeString look = skeleton(icu::UnicodeString{static_cast<UChar32>(character)});
    return isInCategories(character, U_GC_N_MASK) || look == u"l" || look == u"O" ||
           (look.length() == 1 && u_isdigit(look[0]) != 0);
}

bool looksSameInAscii(std::string_view one, std::string_view other) {
    return std::ranges::equal(one, other, [](unsigned char first, unsigned char second) {
        const auto areAmong = [&](std::string_view twins) {
            return std::ranges::count(twins, first) > 0 && std::ranges::count(twins, second) > 0;
        };
        return std::tolower(first) == std::tolower(second) || areAmong("Il1|") || areAmong("O0");
    });
}

}  // namespace

// Some letters are twins only as capitals, such as the Cyrillic and the Latin T.
Skeletons skeletonsOf(std::string_view name) {
    // More than any name has. Folding can make 18 characters of one, and the time grows with them.
    constexpr int kLongest = 64;
    icu::UnicodeString text = folded(icu::UnicodeString::fromUTF8(name.substr(0, std::size_t{2} * kLongest)));
    text.truncate(kLongest);
    Skeletons skeletons;
    skeleton(text).toUTF8String(skeletons.front());
    skeleton(folded(skeleton(text.toUpper(icu::Locale::getRoot())))).toUTF8String(skeletons.back());
    return skeletons;
}

bool haveAnyInCommon(const Skeletons& one, const Skeletons& other) {
    return std::ranges::find_first_of(one, other) != one.end();
}

bool isSameName(std::string_view one, std::string_view other) {
    return isAscii(one) && isAscii(other) ? looksSameInAscii(one, other)
                                          : haveAnyInCommon(skeletonsOf(one), skeletonsOf(other));
}

bool isSameNameGivenSkeleton(std::string_view one, std::string_view other) {
    return !isAscii(one) || !isAscii(other) || looksSameInAscii(one, other);
}

bool isOneVisibleWord(std::string_view name) {
    for (char32_t before = 0; !name.empty();) {
        const char32_t character = takeCharacter(name).value_or(0);
        const bool isLoneMark = before == 0 && isInCategories(character, U_GC_M_MASK);
        if (!isPrintable(character) || isLoneMark ||
            (isJoiner(character) ? before < 0x80 : isBlank(character))) {
            return false;
        }
        before = character;
    }
    return true;
}

std::string_view withoutNumber(std::string_view name) {
    std::size_t kept = 0;
    for (std::string_view rest = name; !rest.empty();) {
        const char32_t character = takeCharacter(rest).value_or(0);
        if (!passesForDigit(character) &&
            !isInCategories(character, U_GC_P_MASK | U_GC_M_MASK | U_GC_CF_MASK)) {
            kept = name.size() - rest.size();
        }
    }
    return name.substr(0, kept);
}

}  // namespace warren
