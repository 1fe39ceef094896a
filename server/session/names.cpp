#include "server/session/names.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

// With one of these, a name could look exactly like another's.
bool isInvisible(char32_t character) {
    return character == ' ' || character == 0xA0 || character == 0xAD ||
           (character >= 0x2000 && character <= 0x200D) || (character >= 0x205F && character <= 0x2064) ||
           character == 0x3000 || character == 0xFEFF;
}

void checkName(std::string_view name) {
    int length = 0;
    for (std::string_view rest = name; !rest.empty(); ++length) {
        const char32_t character = takeCharacter(rest).value_or(0);
        if (isInvisible(character) || !isPrintable(character)) {
            throw Refusal{"A name is one word of printable characters."};
        }
    }
    if (length > kLongestName || displayWidth(name) == 0) {
        throw Refusal{fmt::format("A name has 1 to {} characters.", kLongestName)};
    }
}

}  // namespace

bool Names::isFree(std::string_view name) const {
    return !taken_.contains(lowered(name));
}

std::string Names::unusedNumbered(std::string_view stem) {
    constexpr unsigned long long kNumbers = 100'000'000;  // Keeps the name within its length.
    std::string name;
    while (name.empty() || !isFree(name)) {
        name = fmt::format("{}{}", stem, ++lastNumbers_[std::string{stem}] % kNumbers);
    }
    return name;
}

std::string Names::takeNumbered(std::string_view stem, const std::string& preferred) {
    return *taken_.insert(!preferred.empty() && isFree(preferred) ? preferred : unusedNumbered(stem)).first;
}

void Names::exchange(std::string_view current, std::string_view wanted) {
    checkName(wanted);
    if (lowered(wanted) == lowered(current)) {
        return;
    }
    if (!taken_.insert(lowered(wanted)).second) {
        throw Refusal{fmt::format("Someone here is already called {}. Try another name.", quote(wanted))};
    }
    release(current);
}

void Names::release(std::string_view name) {
    taken_.erase(lowered(name));
}

}  // namespace warren::session
