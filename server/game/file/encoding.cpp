#include "server/game/file/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <memory>
#include <stdexcept>

#include "common/unicode.hpp"

namespace warren::game {
namespace {

// A file starts with an ASCII character, so a zero beside it shows UTF-16 even without a mark. ICU's ucsdet
// cannot do this: it misreads very short files, and some that start with a Japanese title.
const char* charsetOf(std::string_view bytes, UErrorCode& status) {
    if (bytes.size() < 2) {
        return "UTF-8";
    }
    if ((bytes[0] == 0) != (bytes[1] == 0)) {
        return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    }
    // Given more than two bytes, ICU would take a password that starts with "+/v8" for UTF-7.
    const char* marked = ucnv_detectUnicodeSignature(&bytes.front(), 2, nullptr, &status);
    return marked ? marked : "UTF-8";
}

// A byte that is not UTF-8 is read as Latin-1, which covers the accents of Notepad's "ANSI".
void readAsLatin1(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes, int length,
                  UConverterCallbackReason reason, UErrorCode* status) {
    if (reason <= UCNV_IRREGULAR) {
        *status = U_ZERO_ERROR;
        std::u16string text;
        for (const char byte : std::string_view{bytes, static_cast<std::size_t>(length)}) {
            text += static_cast<unsigned char>(byte);
        }
        ucnv_cbToUWriteUChars(output, text.data(), length, 0, status);
    }
}

bool isSpace(char32_t character) {
    return character == '\t' || character == '\v' || character == '\f' || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200A) || character == 0x202F || character == 0x3000;
}

}  // namespace

std::string normalisedText(std::string_view bytes, Tabs tabs) {
    constexpr char32_t kByteOrderMark = 0xFEFF;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter{ucnv_open(charsetOf(bytes, status), &status)};
    if (converter.isValid() == 0) {
        throw std::runtime_error{u_errorName(status)};
    }
    if (ucnv_getType(converter.getAlias()) == UCNV_UTF8) {
        ucnv_setToUCallBack(converter.getAlias(), readAsLatin1, nullptr, nullptr, nullptr, &status);
    }
    std::string text;
    text.reserve(bytes.size());
    const char* next = bytes.data();
    for (char32_t previous = 0;;) {
        const auto character = static_cast<char32_t>(
            ucnv_getNextUChar(converter.getAlias(), &next, std::to_address(bytes.end()), &status));
        if (U_FAILURE(status) != 0) {
            return text;  // The callbacks mend every fault, so this is the end of the bytes.
        }
        if (character == '\r') {
            text += '\n';
        } else if (isSpace(character) && (character != '\t' || tabs == Tabs::AsSpaces)) {
            text += ' ';
        } else if (character != kByteOrderMark && (character != '\n' || previous != '\r')) {
            appendUtf8(text, character);
        }
        previous = character;
    }
}

}  // namespace warren::game
