#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/players/player_id.hpp"

namespace warren::players {

constexpr int kLongestName = 16;

/// The names in use, by people and by computer players. Names that differ only in letter case are the same.
class Names {
public:
    [[nodiscard]] bool isEmpty() const { return holders_.empty(); }
    [[nodiscard]] bool isFree(std::string_view name) const;
    /// `None` for a free name, and for a computer player's.
    [[nodiscard]] PlayerId holderOf(std::string_view name) const;

    /// Takes a free name such as "guest7", for the stem "guest".
    [[nodiscard]] std::string takeNumbered(std::string_view stem, PlayerId holder = PlayerId::None);
    /// For a computer player that is loaded: takes this numbered name, or another with its stem.
    [[nodiscard]] std::string takeAgain(const std::string& name);
    /// Gives up `current` for `wanted`. Throws `Refusal`.
    void exchange(std::string_view current, std::string_view wanted);
    void release(std::string_view name);

private:
    std::unordered_map<std::string, PlayerId> holders_;
    std::map<std::string, unsigned long long> lastNumbers_;
};

}  // namespace warren::players
