#include "server/players/names.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include "common/names.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::players {
namespace {

constexpr std::string_view kGuestStem = "guest";

}  // namespace

void checkName(std::string_view name) {
    if (!isOneVisibleWord(name)) {
        throw Refusal{Reason::NameNotOneWord};
    }
    int length = 0;
    for (std::string_view rest = name; !rest.empty(); ++length) {
        takeCharacter(rest);
    }
    if (length > kLongestName || displayWidth(name) == 0) {
        throw Refusal{Reason::NameLength, {}, kLongestName};
    }
    if (isReserved(name)) {
        throw Refusal{Reason::NameReserved, {std::string{name}}};
    }
    // Or the operator's `ban` of that name would hit whichever address they had chosen.
    const std::string start{name.substr(0, name.find('/'))};
    if (in6_addr bytes{};
        inet_pton(AF_INET, start.c_str(), &bytes) == 1 || inet_pton(AF_INET6, start.c_str(), &bytes) == 1) {
        throw Refusal{Reason::NameIsAddress};
    }
}

bool isPossibleName(std::string_view name) {
    try {
        checkName(name);
    } catch (const Refusal&) {
        return false;
    }
    return lowered(name) != kGuestStem;
}

std::string guestName(std::uint64_t number) {
    return std::string{kGuestStem} + std::to_string(number);
}

std::optional<std::uint64_t> guestNumberOf(std::string_view name) {
    const std::string low = lowered(name);
    return low.starts_with(kGuestStem)
               ? parseNumber<std::uint64_t>(std::string_view{low}.substr(kGuestStem.size()))
               : std::nullopt;
}

bool isReserved(std::string_view name) {
    static const std::array kWords{skeletonsOf(kGuestStem), skeletonsOf("ghost")};
    static const std::array kBots{skeletonsOf("easybot"), skeletonsOf("hardbot")};
    const std::string_view stem = withoutNumber(name);
    const auto isStem = [looks = skeletonsOf(stem)](const Skeletons& reserved) {
        return haveAnyInCommon(reserved, looks);
    };
    // Without a number, the two words are ordinary nicknames.
    return std::ranges::any_of(kBots, isStem) || (stem != name && std::ranges::any_of(kWords, isStem));
}

std::string BotNames::takeNumbered(std::string_view stem) {
    constexpr unsigned long long kNumbers = 100'000'000;  // Keeps the name within its length.
    std::string name;
    while (name.empty() || !taken_.insert(name).second) {
        name = std::string{stem} + std::to_string(++lastNumbers_[std::string{stem}] % kNumbers);
    }
    return name;
}

std::string BotNames::takeAgain(const std::string& name) {
    return taken_.insert(name).second ? name
                                      : takeNumbered(name.substr(0, name.find_last_not_of("0123456789") + 1));
}

}  // namespace warren::players
