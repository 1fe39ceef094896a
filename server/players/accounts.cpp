#include "server/players/accounts.hpp"

#include "common/messages.hpp"
#include "server/runtime/refusal.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::players {
namespace {

constexpr std::size_t kMostKeys = 20;

}  // namespace

std::string plainLogin(std::string_view typed) {
    constexpr std::string_view kCommand = "LOGIN";
    std::string plain = uppered(typed);
    std::erase_if(plain, [](char character) { return character == ' ' || character == '-'; });
    return plain.substr(plain.starts_with(kCommand) ? kCommand.size() : 0);
}

std::string hashOfLogin(std::string_view typed) {
    return hashOf(plainLogin(typed));
}

Accounts::Accounts(std::vector<Account> saved) {
    for (Account& account : saved) {
        keep(std::move(account));
    }
}

Account* Accounts::find(AccountId id) {
    const auto found = accounts_.find(id);
    return found == accounts_.end() ? nullptr : &found->second;
}

Account* Accounts::find(AccountId id, KeyId key) {
    Account* account = find(id);
    return account != nullptr && std::ranges::count(account->keys, key, &LoginKey::id) > 0 ? account
                                                                                           : nullptr;
}

Account* Accounts::withKey(const std::string& hash) {
    const auto found = byKey_.find(hash);
    return found == byKey_.end() ? nullptr : find(found->second);
}

Account& Accounts::add(const std::string& name, Date now) {
    return keep({randomId(), name, now});
}

void Accounts::remove(const Account& account) {
    for (const LoginKey& key : account.keys) {
        byKey_.erase(key.hash);
    }
    byName_.remove(account);
    accounts_.erase(accounts_.find(account.id));
}

bool Accounts::hasRoomForKey(const Account& account) {
    return account.keys.size() < kMostKeys;
}

void Accounts::checkRoomForKey(const Account& account) {
    if (!hasRoomForKey(account)) {
        throw Refusal{Reason::TooManyKeys, {}, kMostKeys};
    }
}

Accounts::NewKey Accounts::addKey(Account& account, Date now) {
    const std::string text = randomCode(kLoginKeyLength);
    return {addKey(account, hashOfLogin(text), now), text};
}

KeyId Accounts::addKey(Account& account, const std::string& hash, Date now) {
    checkRoomForKey(account);
    account.keys.push_back(
        {randomId(), account.keys.empty() ? 1 : account.keys.back().number + 1, hash, now, now});
    byKey_[hash] = account.id;
    return account.keys.back().id;
}

void Accounts::removeKey(Account& account, KeyId key) {
    const auto found = std::ranges::find(account.keys, key, &LoginKey::id);
    byKey_.erase(found->hash);
    account.keys.erase(found);
}

Account& Accounts::keep(Account account) {
    const AccountId id = account.id;
    Account& kept = accounts_.emplace(id, std::move(account)).first->second;
    byName_.add(kept);
    for (const LoginKey& key : kept.keys) {
        byKey_[key.hash] = kept.id;
    }
    return kept;
}

}  // namespace warren::players
