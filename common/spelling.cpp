#include "common/spelling.hpp"

#include <string>

#include "common/text.hpp"

namespace warren {
namespace {

std::string lettersAndDigitsOf(std::string_view text) {
    std::string kept = lowered(text);
    std::erase_if(kept, [](char byte) { return (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9'); });
    return kept;
}

bool differsByAtMost(std::string_view one, std::string_view other, int slips) {
    while (!one.empty() && !other.empty() && one.front() == other.front()) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    if (one.empty() || other.empty()) {
        return std::ssize(one) + std::ssize(other) <= slips;
    }
    if (slips == 0) {
        return false;
    }
    const auto restFits = [&](std::size_t ofOne, std::size_t ofOther) {
        return differsByAtMost(one.substr(ofOne), other.substr(ofOther), slips - 1);
    };
    const bool isSwap = one.size() > 1 && other.size() > 1 && one[0] == other[1] && one[1] == other[0];
    return restFits(1, 0) || restFits(0, 1) || restFits(1, 1) || (isSwap && restFits(2, 2));
}

}  // namespace

bool isNearMiss(std::string_view typed, std::string_view meant) {
    constexpr std::size_t kLongName = 8;
    const std::string letters = lettersAndDigitsOf(meant);
    return differsByAtMost(lettersAndDigitsOf(typed), letters, letters.size() < kLongName ? 1 : 2);
}

}  // namespace warren
