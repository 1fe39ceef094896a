#include "server/app/administration.hpp"

#include <algorithm>

namespace warren::app {

std::vector<Administration::Connection> Administration::connections(PlayerId after) const {
    constexpr std::size_t kAtOnce = 200;
    const auto& all = parts_.directory->sessions();
    std::vector<Connection> some;
    for (auto entry = all.upper_bound(after); entry != all.end() && some.size() < kAtOnce; ++entry) {
        const Session& session = *entry->second;
        const players::Player& player = session.player();
        const Duration duration = clock_->now() - session.connected();
        const People::Person person{player.name, session.room(), session.seat().has_value(), false,
                                    player.isScript};
        some.push_back(
            {person, player.id, player.address, player.account != 0, calendar_() - duration, duration});
    }
    return some;
}

std::size_t Administration::announce(std::string_view text) const {
    constexpr int kLongest = 500;
    if (displayWidth(text) > kLongest) {
        throw Refusal{Reason::MessageTooLong, {}, kLongest};
    }
    parts_.directory->forEachSession([notice = Notice{Announcement{printable(text)}}](
                                         const Session& session) { session.observer().told(notice); });
    return parts_.directory->sessions().size();
}

players::Person Administration::kick(const std::string& name) const {
    const std::vector<players::Player*> named = parts_.players->named(name);
    if (named.empty()) {
        throw Refusal{Reason::NoSuchPerson, {name}};
    }
    for (const players::Player* player : named) {
        parts_.directory->expel(*parts_.directory->sessionOf(player->id), Refusal{Reason::KickedByOperator});
    }
    return named.front()->person();
}

void Administration::ban(const std::string& name, bool isAddress, std::optional<Duration> length,
                         const Callback<Banned>& done) {
    if (!isAddress && (!isOneVisibleWord(name) || displayWidth(name) > 2 * players::kLongestName)) {
        throw Refusal{Reason::NameNotOneWord};
    }
    if (const players::Ban* earlier = parts_.bans->find(name, isAddress)) {
        parts_.store->people().remove(*earlier);
        parts_.bans->remove(*earlier);
    }
    const Date now = calendar_();
    Banned banned{{name, isAddress, now, length ? std::optional{now + *length} : std::nullopt}, ""};
    parts_.bans->add(banned.ban);
    const storage::CommitGate::Ticket ticket = parts_.store->people().save(banned.ban);

    const Refusal why = refusalFor(banned.ban);
    if (isAddress) {
        parts_.directory->forEachSession([directory = parts_.directory, name, why](Session& session) {
            if (session.origin().address == name) {
                directory->expel(session, why);
            }
        });
    } else {
        banned.address = parts_.players->lastSeenAs(name).value_or(players::Person{}).address;
        for (const players::Player* player : parts_.players->named(name)) {
            parts_.directory->expel(*parts_.directory->sessionOf(player->id), why);
        }
    }
    answerWhenSaved(ticket, std::move(banned), done);
}

void Administration::unban(const std::string& name, bool isAddress, const Callback<players::Ban>& done) {
    const players::Ban* found = parts_.bans->find(name, isAddress);
    if (found == nullptr || !parts_.bans->isInForce(*found)) {
        throw Refusal{Reason::NoSuchBan, {name}};
    }
    const players::Ban lifted = *found;
    parts_.bans->remove(*found);
    answerWhenSaved(parts_.store->people().remove(lifted), lifted, done);
}

void Administration::replaceKeys(const std::string& name, const Callback<NewKey>& done) {
    players::Account* account = parts_.accounts->named(name);
    if (account == nullptr) {
        throw Refusal{Reason::NotClaimed, {name}};
    }
    const NewKey made{account->name, parts_.logins->replaceKeys(*account).text};
    answerWhenSaved(parts_.store->people().save(*account), made, done);
}

void Administration::forget(const std::string& name, const Callback<Removed>& done) {
    const Callback<Removed> always{jobsCancelled_, done};
    using Names = std::vector<std::string>;
    parts_.store->people().namesLike(name, always.after<Names>([this, name, always](Names stored) {
        forgetAmong(name, std::move(stored), always);
    }));
}

std::optional<Refusal> Administration::savingTrouble() const {
    const storage::CommitGate& gate = parts_.store->gate();
    return gate.damage().empty() ? gate.failure() : Refusal{Reason::StoreDamaged};
}

// Look-alikes may be other people's. They go only with an account, which has claimed them, or if nothing is
// spelt as the operator has typed it.
void Administration::forgetAmong(const std::string& name, std::vector<std::string> stored,
                                 const Callback<Removed>& done) {
    const players::Account* account = parts_.accounts->named(name);
    const auto has = [](const std::vector<std::string>& names, const std::string& wanted) {
        return std::ranges::count(names, lowered(wanted), lowered) > 0;
    };
    if (account != nullptr && !has(stored, account->name)) {
        stored.push_back(account->name);
    }
    const bool isAccounts = account != nullptr && lowered(account->name) == lowered(name);
    Removed removed{stored.empty() || (has(stored, name) && !isAccounts) ? std::vector{name} : stored};
    std::ranges::copy_if(stored, std::back_inserter(removed.keptNames),
                         [&](const auto& other) { return !has(removed.names, other); });

    if (!stored.empty()) {
        for (const std::string& each : removed.names) {
            parts_.logins->takeName(each);
        }
    }
    if (account != nullptr && has(removed.names, account->name)) {
        removed.hadAccount = true;
        parts_.store->people().remove(*account);
        parts_.accounts->remove(*account);
    }
    removeSavedGames(removed, 0, done);
}

// These first, since a run that a room has cannot be deleted.
void Administration::removeSavedGames(const Removed& removed, std::size_t index,
                                      const Callback<Removed>& done) {
    if (index == removed.names.size()) {
        removeStored(removed, 0, done);
        return;
    }
    for (Room* room : parts_.rooms->watchedSoloGamesOf(removed.names[index])) {
        parts_.directory->publish(*room, room->putAside());
    }
    const auto goOn = [this, removed, index, done](std::size_t games) {
        Removed more = removed;
        more.runs += games;
        removeSavedGames(more, games == 0 ? index + 1 : index, done);
    };
    parts_.store->rooms().removeSoloGamesOf(removed.names[index], done.after<std::size_t>(goOn));
}

void Administration::removeStored(const Removed& removed, std::size_t index, const Callback<Removed>& done) {
    if (index == removed.names.size()) {
        removed.hadAccount || removed.runs > 0 ? done(removed)
                                               : done(Refusal{Reason::NothingToForget, removed.names});
        return;
    }
    const auto goOn = [this, removed, index, done](storage::Forgotten some) {
        Removed more = removed;
        more.scores += some.scores;
        more.runs += some.runs;
        removeStored(more, some.runs == 0 ? index + 1 : index, done);
    };
    parts_.store->people().forget(removed.names[index], done.after<storage::Forgotten>(goOn));
}

}  // namespace warren::app
