#include "server/app/logins.hpp"

#include <algorithm>

#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

using players::Account;
using players::LoginKey;

// Enough for several classes behind one router, and too few to take all the good names.
constexpr int kClaimsInBurst = 200;
constexpr std::chrono::minutes kCostOfClaim{5};

}  // namespace

Logins::Logins(const Parts& parts, const Alarms& clock, Calendar calendar, ActivityLog log)
    : parts_{parts},
      clock_{&clock},
      calendar_{std::move(calendar)},
      log_{std::move(log)},
      claims_{clock, (kClaimsInBurst - 1) * kCostOfClaim, Reason::TooManyClaims} {}

// A key cannot be guessed, so a right one works even while somebody at that address is guessing.
LoggedIn Logins::logIn(Session& session, std::string_view secret) {
    const std::string hash = players::hashOfLogin(secret);
    Account* const byKey = parts_.accounts->withKey(hash);
    Account& account = byKey != nullptr ? *byKey : accountOfLink(session, hash);
    parts_.bans->checkName(account.name);
    if (const rooms::Occupant* own =
            session.seat() ? session.room()->seating().findAccount(account.id) : nullptr;
        own != nullptr && own->seat != session.seat()) {
        throw Refusal{Reason::SeatedElsewhere, {account.name}};
    }
    parts_.chat->checkRenaming(session, "");

    players::Accounts::NewKey key{0, players::plainLogin(secret)};
    if (byKey != nullptr) {
        key.id = use(account, hash);
    }
    const std::optional<players::KeyId> publicKey = attachPublicKey(session, account);
    if (byKey == nullptr) {
        key = publicKey ? players::Accounts::NewKey{} : parts_.accounts->addKey(account, calendar_());
        links_.erase(hash);
        session.addTicket(parts_.store->people().save(account));
    }
    enter(session, account, publicKey.value_or(key.id));
    log_({Activity::Kind::LoggedIn, session.player().person()});
    return {byKey != nullptr ? LoggedIn::Kind::ByKey : LoggedIn::Kind::ByLink, account.name, key.text,
            publicKey.has_value()};
}

void Logins::logInByPublicKey(Session& session) {
    const std::string& fingerprint = session.publicKey()->fingerprint;
    if (Account* account = parts_.accounts->withKey(fingerprint)) {
        parts_.bans->checkName(account->name);
        enter(session, *account, use(*account, fingerprint));
        log_({Activity::Kind::LoggedIn, session.player().person()});
    }
}

players::Accounts::NewKey Logins::replaceKeys(Account& account, const Session* asker) {
    while (!account.keys.empty()) {
        parts_.accounts->removeKey(account, account.keys.back().id);
    }
    takeName(account.name, 0, asker);
    return parts_.accounts->addKey(account, calendar_());
}

void Logins::takeName(const std::string& name, players::KeyId key, const Session* asker) const {
    for (const players::Player* player : parts_.players->named(name)) {
        if (Session* session = parts_.directory->sessionOf(player->id);
            session != asker && lowered(player->name) == lowered(name) && (key == 0 || player->key == key)) {
            const MadeGuest notice{player->name};
            makeGuest(*session);
            session->observer().told(notice);
        }
    }
}

void Logins::handle(Session& session, const ClaimName& command) {
    const players::Player& player = session.player();
    if (player.account != 0) {
        throw Refusal{Reason::AlreadyClaimed, {player.name}};
    }
    const std::string name = command.name.empty() ? player.name : command.name;
    if (players::guestNumberOf(name) && name == player.name) {
        throw Refusal{Reason::ClaimingGuestName};
    }
    players::checkName(name);  // A seat from an earlier Warren may have brought back any name.
    parts_.players->checkRename(player, name);
    claims_.check(session.payer());
    if (name != player.name) {
        parts_.chat->checkRenaming(session, name);
    }

    claims_.charge(session.payer(), kCostOfClaim);
    Account& account = parts_.accounts->add(name, calendar_());
    account.first = player.first;
    const players::Accounts::NewKey key = parts_.accounts->addKey(account, calendar_());
    session.addTicket(parts_.store->people().save(account));
    const std::optional<players::KeyId> publicKey = attachPublicKey(session, account);
    enter(session, account, publicKey.value_or(key.id));
    log_({Activity::Kind::Claimed, player.person()});
    session.reply(LoggedIn{LoggedIn::Kind::Claimed, name, key.text, publicKey.has_value()});
}

void Logins::handle(Session& session, const LogOut& /*command*/) const {
    if (session.player().account == 0) {
        throw Refusal{Reason::NotLoggedIn};
    }
    // Or their next visit would log in again.
    if (const PublicKey* key = session.publicKey();
        key != nullptr && !detachPublicKey(session) &&
        parts_.accounts->withKey(key->fingerprint) == parts_.accounts->find(session.player().account)) {
        throw Refusal{Reason::OnlySshKey};
    }
    makeGuest(session);
    session.reply(Confirmed{Confirmed::Kind::LoggedOut, session.player().name});
}

void Logins::handle(Session& session, const LinkDevice& /*command*/) {
    constexpr std::size_t kLength = 8;  // 34 bits.
    const Account& account = accountOf(session);
    players::Accounts::checkRoomForKey(account);
    const std::string code = randomCode(kLength);
    const std::string hash = players::hashOfLogin(code);
    links_.erase(std::exchange(linkOfAccount_[account.id], hash));
    links_[hash] = {account.id, session.player().key, clock_->now() + kLinkWorksFor};
    session.reply(LinkCode{code});
}

void Logins::handle(Session& session, const ListKeys& /*command*/) {
    session.reply(KeyList{accountOf(session).keys, session.player().key});
}

void Logins::handle(Session& session, const RevokeKey& command) {
    Account& account = accountOf(session);
    const auto found = std::ranges::find(account.keys, command.number, &LoginKey::number);
    if (found == account.keys.end()) {
        throw Refusal{Reason::NoSuchKey, {}, command.number};
    }
    // With no key at all, the name would be lost for good.
    if (account.keys.size() == 1) {
        const players::Accounts::NewKey key = replaceKeys(account, &session);
        session.addTicket(parts_.store->people().save(account));
        enter(session, account, key.id);
        session.reply(LoggedIn{LoggedIn::Kind::KeyReplaced, account.name, key.text});
        return;
    }
    const players::KeyId key = found->id;
    const bool isInUse = key == session.player().key;
    parts_.accounts->removeKey(account, key);
    session.addTicket(parts_.store->people().save(account));
    takeName(account.name, key, &session);
    if (isInUse) {
        makeGuest(session);
    }
    session.reply(KeyRevoked{command.number, isInUse});
}

players::KeyId Logins::use(Account& account, const std::string& hash) const {
    LoginKey& used = *std::ranges::find(account.keys, hash, &LoginKey::hash);
    // It is shown to the minute, and a class that reconnects should not wait for the disk.
    if (const Date now = calendar_(); minuteOf(std::exchange(used.lastUsed, now)) != minuteOf(now)) {
        parts_.store->people().save(account);
    }
    return used.id;
}

std::optional<players::KeyId> Logins::attachPublicKey(Session& session, Account& account) const {
    if (session.publicKey() == nullptr) {
        return std::nullopt;
    }
    const std::string& fingerprint = session.publicKey()->fingerprint;
    if (parts_.accounts->withKey(fingerprint) == &account) {
        return use(account, fingerprint);
    }
    if (!players::Accounts::hasRoomForKey(account) || !detachPublicKey(session)) {
        return std::nullopt;
    }
    const players::KeyId key = parts_.accounts->addKey(account, fingerprint, calendar_());
    session.addTicket(parts_.store->people().save(account));
    return key;
}

bool Logins::detachPublicKey(Session& session) const {
    const std::string& fingerprint = session.publicKey()->fingerprint;
    Account* owner = parts_.accounts->withKey(fingerprint);
    if (owner == nullptr || owner->keys.size() == 1) {
        return owner == nullptr;
    }
    const players::KeyId key = std::ranges::find(owner->keys, fingerprint, &LoginKey::hash)->id;
    parts_.accounts->removeKey(*owner, key);
    session.addTicket(parts_.store->people().save(*owner));
    takeName(owner->name, key, &session);
    return true;
}

Account& Logins::accountOf(const Session& session) const {
    Account* account = parts_.accounts->find(session.player().account);
    if (account == nullptr || !session.player().hasShownKey) {
        throw Refusal{account == nullptr ? Reason::NotLoggedIn : Reason::KeyNotShown};
    }
    return *account;
}

Account& Logins::accountOfLink(const Session& session, const std::string& hash) {
    // Where addresses have no limits, each connection still has.
    const std::string guesser = session.payer().empty()
                                    ? std::to_string(static_cast<std::uint64_t>(session.player().id))
                                    : session.payer();
    guesses_.check(guesser);
    if (const auto link = links_.find(hash); link != links_.end() && clock_->now() < link->second.expires) {
        if (Account* account = parts_.accounts->find(link->second.account, link->second.madeBy)) {
            return *account;
        }
    }
    guesses_.noteWrong(guesser);
    throw Refusal{Reason::WrongLogin};
}

void Logins::enter(Session& session, const Account& account, players::KeyId key) const {
    players::Player& player = session.player();
    const players::Person former = player.person();
    parts_.players->logIn(player, account, key);
    // Nobody else has ever had that guest's name.
    if (const std::uint64_t guest = std::exchange(player.wonAsGuest, 0); guest != 0) {
        parts_.store->scores().transfer(players::guestName(guest), account.name,
                                        parts_.hints->hintedDayOf(player));
    }
    parts_.hints->noteLogin(session);
    parts_.directory->noteIdentity(session, former);
}

void Logins::makeGuest(Session& session) const {
    const players::Person former = session.player().person();
    parts_.players->makeGuest(session.player());
    parts_.hints->noteLogin(session);
    parts_.directory->noteIdentity(session, former);
}

}  // namespace warren::app
