#include "common/text.hpp"

#include <algorithm>
#include <array>

#include "common/unicode.hpp"

namespace warren {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr int kLongestQuote = 60;

std::string withLettersMoved(std::string_view text, char fromA, char toA) {
    std::string result{text};
    for (char& letter : result) {
        if (letter >= fromA && letter <= fromA + ('z' - 'a')) {
            letter = static_cast<char>(letter - fromA + toA);
        }
    }
    return result;
}

}  // namespace

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view takeWord(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
    text = trim(text.substr(word.size()));
    return word;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string whole;
    std::string_view before;
    for (const std::string& part : parts) {
        whole.append(before).append(part);
        before = separator;
    }
    return whole;
}

std::string lowered(std::string_view text) {
    return withLettersMoved(text, 'A', 'a');
}

std::string uppered(std::string_view text) {
    return withLettersMoved(text, 'a', 'A');
}

std::string ordinal(long long place) {
    const bool isRegular = place % 10 > 3 || place / 10 % 10 == 1;
    return std::to_string(place) +
           std::array{"th", "st", "nd", "rd"}.at(isRegular ? 0 : static_cast<std::size_t>(place % 10));
}

std::string quote(std::string_view text) {
    return '\'' + shortened(text, kLongestQuote) + '\'';
}

std::string counted(long long count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace warren
