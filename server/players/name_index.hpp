#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "common/names.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/players/names.hpp"

namespace warren::players {

/// Finds what has a `name`, by any name that looks the same. An entry must not move or change its name
/// while it is in here.
template <typename Entry>
class NameIndex {
public:
    void add(Entry& entry) {
        for (std::string& key : keysOf(entry.name)) {
            entries_.emplace(std::move(key), &entry);
        }
    }

    void remove(const Entry& entry) {
        for (const std::string& key : keysOf(entry.name)) {
            const auto [first, last] = entries_.equal_range(key);
            entries_.erase(
                std::find_if(first, last, [&](const auto& each) { return each.second == &entry; }));
        }
    }

    /// Each once, and no more than `most`.
    [[nodiscard]] std::vector<Entry*> findAll(std::string_view name, std::size_t most = SIZE_MAX) const {
        std::vector<Entry*> found;
        std::unordered_set<Entry*> seen;
        for (const std::string& key : keysOf(name)) {
            for (auto each = entries_.lower_bound(key);
                 each != entries_.end() && each->first == key && found.size() < most; ++each) {
                if (isSameNameGivenSkeleton(each->second->name, name) && seen.insert(each->second).second) {
                    found.push_back(each->second);
                }
            }
        }
        return found;
    }

    /// Null if there is none.
    [[nodiscard]] Entry* find(std::string_view name) const {
        const std::vector<Entry*> found = findAll(name, 1);
        return found.empty() ? nullptr : found.front();
    }

private:
    // Most names are guests', which nobody may imitate, so they are spared the work.
    static std::vector<std::string> keysOf(std::string_view name) {
        if (guestNumberOf(name)) {
            return {lowered(name)};
        }
        const auto [small, capitals] = skeletonsOf(name);
        return small == capitals ? std::vector{small} : std::vector{small, capitals};
    }

    std::multimap<std::string, Entry*> entries_;
};

}  // namespace warren::players
