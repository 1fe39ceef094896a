#include "common/variables.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "common/spelling.hpp"
#include "common/text.hpp"

namespace warren {
namespace {

constexpr std::string_view kVariablePrefix = "WARREN_";
constexpr std::array<std::string_view, 7> kVariablesOfScripts{
    "WARREN_BUILD",    "WARREN_FUZZ",  "WARREN_PATIENCE", "WARREN_RECORD",
    "WARREN_SANITIZE", "WARREN_UNITY", "WARREN_WERROR"};

bool hasAnyOf(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

bool isServiceLink(std::string_view name, std::string_view value) {
    return hasAnyOf(name, {"_SERVICE_HOST", "_SERVICE_PORT"}) ||
           (hasAnyOf(name, {"_PORT_"}) && hasAnyOf(name, {"_TCP", "_UDP"})) ||
           (name.ends_with("_PORT") && (value.starts_with("tcp://") || value.starts_with("udp://")));
}

// A config file counts, since it may be what names the password file.
bool mayGivePassword(const std::string& name) {
    const std::string words = uppered(name) + '_';
    if (!words.starts_with("WARREN")) {
        return isNearMiss(name, "WARREN_PASSWORD_FILE") || isNearMiss(name, "WARREN_PASSWORD") ||
               isNearMiss(name, "WARREN_CONFIG");
    }
    return hasAnyOf(words,
                    {"_PASS", "PASSW", "_PASW", "_PSW", "_PW", "_SECRET", "_AUTH_", "_CONF", "_CFG"}) ||
           std::ranges::any_of(split(words, '_'),
                               [](std::string_view word) { return isNearMiss(word, "PASSWORD"); });
}

}  // namespace

Variables readVariables() {
    Variables variables;
    for (char** entry = environ; *entry != nullptr; entry = std::next(entry)) {
        const std::string_view text = *entry;
        const std::string_view name = text.substr(0, text.find('='));
        const std::string_view value = text.substr(std::min(name.size() + 1, text.size()));
        if (!isServiceLink(name, value)) {
            variables.emplace(name, value);
        }
    }
    return variables;
}

std::string variableOf(const std::string& option) {
    std::string variable = std::string{kVariablePrefix} + uppered(option);
    std::ranges::replace(variable, '-', '_');
    return variable;
}

std::vector<std::string> checkVariables(const Variables& variables, const std::vector<std::string>& options,
                                        bool hasPassword) {
    std::vector<std::string> warnings;
    for (const auto& variable : variables) {
        const std::string& name = variable.first;
        if (std::ranges::count(options, name, variableOf) > 0 ||
            std::ranges::count(kVariablesOfScripts, name) > 0) {
            continue;
        }
        if (name == "WARREN_PASSWORD") {
            throw std::invalid_argument{
                "WARREN_PASSWORD is not read. Put the password in a file, and set WARREN_PASSWORD_FILE."};
        }
        if (name.starts_with(kVariablePrefix)) {
            const auto meant = std::ranges::find_if(options, [&](const std::string& option) {
                return isNearMiss(name.substr(kVariablePrefix.size()), option);
            });
            if (meant != options.end()) {
                throw std::invalid_argument{
                    fmt::format("{} is not read. Spell it {}, or unset it.", name, variableOf(*meant))};
            }
            warnings.push_back(name + " is not read, as there is no such variable.");
        }
        if (!hasPassword && mayGivePassword(name)) {
            throw std::invalid_argument{
                name +
                " is not read, so the server would have no password. Set WARREN_PASSWORD_FILE or "
                "WARREN_CONFIG in its place, or unset it."};
        }
    }
    return warnings;
}

}  // namespace warren
