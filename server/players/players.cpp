#include "server/players/players.hpp"

#include <algorithm>

#include "server/runtime/refusal.hpp"

namespace warren::players {

Players::Players(Accounts& accounts, const Bans& bans, std::function<std::uint64_t()> nextGuest)
    : accounts_{&accounts}, bans_{&bans}, nextGuest_{std::move(nextGuest)} {}

Player& Players::addGuest(const std::string& address) {
    const PlayerId id{++lastId_};
    Player& player =
        players_[id] = {{.id = id, .name = guestName(nextGuest_()), .address = address, .first = id}};
    byName_.add(player);
    return player;
}

void Players::remove(const Player& player) {
    byName_.remove(player);
    players_.erase(PlayerId{player.id});
}

std::optional<Person> Players::lastSeenAs(std::string_view name) const {
    const std::optional<Sighting> seen = lastSightingOf(name);
    return seen ? std::optional{seen->person} : std::nullopt;
}

void Players::noteSeen(const Person& person) {
    constexpr std::size_t kMostSeen = 500;
    if (seen_.empty() || seen_.front().person.id != person.id || seen_.front().person.name != person.name) {
        seen_.push_front({person});
        seen_.resize(std::min(seen_.size(), kMostSeen));
    }
    seen_.front().latest = PlayerId{lastId_};
}

void Players::checkRename(const Player& player, std::string_view name) const {
    if (name == player.name) {
        return;
    }
    if (player.account != 0) {
        if (!isSameName(name, player.name)) {
            throw Refusal{Reason::LoggedIn, {player.name}};
        }
        return;
    }
    checkName(name);
    bans_->checkName(name);
    if (const Account* owner = accounts_->named(name)) {
        throw Refusal{Reason::NameClaimed, {owner->name}};
    }
    for (const Player* holder : named(name)) {
        if (holder != &player) {
            throw Refusal{Reason::NameTaken, {holder->name}};
        }
    }
}

void Players::rename(Player& player, std::string_view name) {
    checkRename(player, name);
    if (player.account == 0) {
        setName(player, name);
    }
}

void Players::logIn(Player& player, const Account& account, KeyId key) {
    setName(player, account.name);
    player.account = account.id;
    player.key = key;
    player.first = account.first;
    player.hasShownKey = true;
    shareMutes(player);
}

void Players::makeGuest(Player& player) {
    setName(player, guestName(nextGuest_()));
    player.account = 0;
    player.key = 0;
    player.first = player.id;
    player.hasShownKey = false;
}

void Players::restore(Player& player, const Person& earlier) {
    bans_->checkName(earlier.name);
    if (player.account != 0) {
        return;
    }
    if (const Account* account = accounts_->find(earlier.account, earlier.key)) {
        logIn(player, *account, earlier.key);
        player.hasShownKey = false;
        return;
    }
    // Its last connection may not have noticed yet that it is dead.
    if (const auto stale = players_.find(earlier.id);
        stale != players_.end() && &stale->second != &player && stale->second.name == earlier.name) {
        makeGuest(stale->second);
    }
    const bool isBotsName = !guestNumberOf(earlier.name) && isReserved(earlier.name);
    if (!isBotsName && named(earlier.name).empty() && accounts_->named(earlier.name) == nullptr) {
        setName(player, earlier.name);
    }
    if (earlier.account == 0 && earlier.first != PlayerId::None) {
        player.first = earlier.first;
        shareMutes(player);
    }
}

std::string Players::mute(Player& player, std::string_view name) {
    const std::optional<Sighting> other = lastSightingOf(name);
    if (!other) {
        throw Refusal{Reason::NoSuchPerson, {std::string{name}}};
    }
    if (other->person.is(player)) {
        throw Refusal{Reason::MutingYourself};
    }
    if (!player.mutes) {
        player.mutes = std::make_shared<Mutes>();
        keepMutes(player);
    }
    for (Player* connection : named(player.name)) {
        connection->mutes = player.mutes;
    }
    // Someone who has gone may be back already, under another name.
    player.mutes->add(other->person, other->latest);
    return other->person.name;
}

std::string Players::unmute(Player& player, std::string_view name) const {
    std::optional<Person> other = lastSeenAs(name);
    if (const Person* muted = player.mutes ? player.mutes->named(name) : nullptr) {
        const Person gone = *muted;
        player.mutes->remove(gone);
        other = other.value_or(gone);
    }
    if (!other) {
        throw Refusal{Reason::NoSuchPerson, {std::string{name}}};
    }
    if (player.mutes) {
        player.mutes->remove(*other);
    }
    return other->name;
}

std::optional<Players::Sighting> Players::lastSightingOf(std::string_view name) const {
    if (const Player* here = byName_.find(name)) {
        return Sighting{here->person(), PlayerId{lastId_}};
    }
    const Sighting* seen = findCalled(seen_, name, &Sighting::person);
    return seen == nullptr ? std::nullopt : std::optional{*seen};
}

// One address cannot push everyone else's out.
void Players::keepMutes(const Player& player) {
    constexpr std::size_t kMostKept = 1000;
    constexpr int kMostForAddress = 100;
    keptMutes_.emplace_front(player.person(), player.mutes);
    int there = 0;
    const auto surplus = std::ranges::find_if(keptMutes_, [&](const auto& kept) {
        return kept.first.address == player.address && ++there > kMostForAddress;
    });
    if (surplus != keptMutes_.end()) {
        keptMutes_.erase(surplus);
    }
    keptMutes_.resize(std::min(keptMutes_.size(), kMostKept));
}

void Players::setName(Player& player, std::string_view name) {
    byName_.remove(player);
    player.name = name;
    byName_.add(player);
}

void Players::shareMutes(Player& player) {
    for (auto& [owner, mutes] : keptMutes_) {
        if (owner.is(player)) {
            owner = player.person();
            player.mutes = mutes;
            return;
        }
    }
}

}  // namespace warren::players
