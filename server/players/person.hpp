#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "common/text.hpp"

namespace warren::players {

/// One connection's person. Ids count up, and no server process gives one out twice.
enum class PlayerId : std::uint64_t { None };  // NOLINT(performance-enum-size): ids are counted up.

// These are random, so that what was saved about a forgotten one never fits a later one. 0 is none.
using AccountId = std::uint64_t;
using KeyId = std::uint64_t;

// NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.

/// All by which someone can be recognised.
struct Person {
    PlayerId id = PlayerId::None;
    std::string name{};
    /// As limits count it; empty for local play.
    std::string address{};
    AccountId account = 0;
    /// The account's key that they came by.
    KeyId key = 0;
    /// The id that they first had, as far as a login or a token shows. `None` for before the server started.
    PlayerId first = PlayerId::None;
    /// They speak JSON. Users know that as a bot; here a bot is one of the computer players.
    bool isScript = false;

    /// Certainly the same person, whatever their names and addresses.
    [[nodiscard]] bool is(const Person& other) const {
        return (id != PlayerId::None && id == other.id) ||
               (first != PlayerId::None && first == other.first) ||
               (account != 0 && account == other.account);
    }
};

// NOLINTEND(readability-redundant-member-init)

/// The first entry with that name, in a list of people who may have gone. It takes any ASCII letter case, but
/// no look-alike, since that would take milliseconds. Null if there is none.
[[nodiscard]] const auto* findCalled(const auto& entries, std::string_view name, auto personOf) {
    const auto found = std::ranges::find(entries, lowered(name), [&](const auto& entry) {
        return lowered(std::invoke(personOf, entry).name);
    });
    return found == entries.end() ? nullptr : &*found;
}

}  // namespace warren::players
