#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace warren::players {

/// In characters. A wide one fills two columns.
constexpr int kLongestName = 16;

/// Throws `Refusal` unless a person may choose this name, wherever it is free.
void checkName(std::string_view name);
/// Whether `checkName` accepts it, and it is not simply "guest".
[[nodiscard]] bool isPossibleName(std::string_view name);

[[nodiscard]] std::string guestName(std::uint64_t number);
/// Nothing unless it is exactly a guest's name.
[[nodiscard]] std::optional<std::uint64_t> guestNumberOf(std::string_view name);
/// It could pass for a guest's or a computer player's.
[[nodiscard]] bool isReserved(std::string_view name);

/// The names that computer players have.
class BotNames {
public:
    [[nodiscard]] bool isEmpty() const { return taken_.empty(); }

    /// Takes a free name such as "hardbot7", for the stem "hardbot".
    [[nodiscard]] std::string takeNumbered(std::string_view stem);
    /// For one that is loaded: takes this numbered name, or another with its stem.
    [[nodiscard]] std::string takeAgain(const std::string& name);
    void release(const std::string& name) { taken_.erase(name); }

private:
    std::set<std::string> taken_;
    std::map<std::string, unsigned long long> lastNumbers_;
};

}  // namespace warren::players
