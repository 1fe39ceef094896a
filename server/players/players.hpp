#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "server/players/accounts.hpp"
#include "server/players/bans.hpp"
#include "server/players/mutes.hpp"
#include "server/players/name_index.hpp"
#include "server/players/person.hpp"

namespace warren::players {

/// A person who is here, on one connection. Only `Players` changes who they are.
struct Player : Person {
    /// They have given their account's key. A seat's token brings back only the name.
    bool hasShownKey = false;
    /// The number of a guest's name that they have scores under; 0 for none.
    std::uint64_t wonAsGuest = 0;
    /// The hash of a secret that a page gives again when it connects anew, after a reload or a locked phone;
    /// 0 for none.
    std::uint64_t visit = 0;
    /// When this connection last had help with a daily puzzle.
    Date hinted{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// Null until they mute someone. Their other connections share it.
    std::shared_ptr<Mutes> mutes = nullptr;

    [[nodiscard]] const Person& person() const { return *this; }
    [[nodiscard]] bool hadHelpOn(std::string_view day) const { return dayOf(hinted) == day; }
    [[nodiscard]] bool hears(const Person& speaker) const {
        return !mutes || is(speaker) || !mutes->covers(speaker);
    }
};

/// Everyone who has been admitted and is still here. Only those who share an account share a name.
class Players {
public:
    /// `nextGuest` must never give a number twice.
    Players(Accounts& accounts, const Bans& bans, std::function<std::uint64_t()> nextGuest);

    /// The reference stays valid until `remove`.
    [[nodiscard]] Player& addGuest(const std::string& address);
    void remove(const Player& player);

    /// In the order they came.
    [[nodiscard]] const std::map<PlayerId, Player>& all() const { return players_; }
    /// Each connection under that name.
    [[nodiscard]] std::vector<Player*> named(std::string_view name) const { return byName_.findAll(name); }
    /// Whoever has that name, or else was lately noted under it.
    [[nodiscard]] std::optional<Person> lastSeenAs(std::string_view name) const;
    /// Others have read this name, and may want to act on it once it has gone.
    void noteSeen(const Person& person);

    /// Throws `Refusal` unless they could have that name.
    void checkRename(const Player& player, std::string_view name) const;
    void rename(Player& player, std::string_view name);
    void logIn(Player& player, const Account& account, KeyId key);
    /// Logs them out, frees their name, and gives them a new guest's.
    void makeGuest(Player& player);
    /// For a token: makes them who they were then, as far as that still can be. Throws `Refusal` at a ban.
    void restore(Player& player, const Person& earlier);

    // These throw `Refusal`, and return the other's name.
    std::string mute(Player& player, std::string_view name);
    std::string unmute(Player& player, std::string_view name) const;

private:
    struct Sighting {
        Person person;
        /// The last id that had been given out.
        PlayerId latest = PlayerId::None;
    };

    [[nodiscard]] std::optional<Sighting> lastSightingOf(std::string_view name) const;
    void keepMutes(const Player& player);
    void setName(Player& player, std::string_view name);
    void shareMutes(Player& player);

    Accounts* accounts_;
    const Bans* bans_;
    std::function<std::uint64_t()> nextGuest_;
    std::map<PlayerId, Player> players_;
    NameIndex<Player> byName_;
    std::uint64_t lastId_ = 0;
    /// The latest first.
    std::deque<Sighting> seen_;
    /// Each with its owner, for when they come back. The latest first.
    std::deque<std::pair<Person, std::shared_ptr<Mutes>>> keptMutes_;
};

}  // namespace warren::players
