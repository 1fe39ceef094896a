#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/players/name_index.hpp"
#include "server/players/person.hpp"
#include "server/runtime/clock.hpp"

namespace warren::players {

/// What one device logs in with.
struct LoginKey {
    KeyId id = 0;
    /// What its owner knows it by.
    long long number = 1;
    /// `hashOfLogin`, or an SSH key's fingerprint. Nothing that is typed can hash to one of those.
    std::string hash;
    Date made;
    Date lastUsed;

    [[nodiscard]] bool isForSsh() const { return hash.starts_with("SHA256:"); }
};

/// A claimed name.
struct Account {
    AccountId id = 0;
    std::string name;
    Date claimed;
    /// In order of number.
    std::vector<LoginKey> keys{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// As `Person::first`. It is not saved.
    PlayerId first = PlayerId::None;
};

/// A key or a code as it was given out, from any letter case, with spaces, hyphens or "login" before it.
[[nodiscard]] std::string plainLogin(std::string_view typed);
[[nodiscard]] std::string hashOfLogin(std::string_view typed);

/// All the claimed names. They are in memory, since each new name is checked against them.
class Accounts {
public:
    /// A key as it is shown, once.
    struct NewKey {
        KeyId id = 0;
        std::string text;
    };

    explicit Accounts(std::vector<Account> saved);

    // These return null if there is none.
    [[nodiscard]] Account* named(std::string_view name) const { return byName_.find(name); }
    [[nodiscard]] Account* find(AccountId id);
    /// Only while it still has that key.
    [[nodiscard]] Account* find(AccountId id, KeyId key);
    [[nodiscard]] Account* withKey(const std::string& hash);

    /// The name must be free.
    Account& add(const std::string& name, Date now);
    void remove(const Account& account);
    [[nodiscard]] static bool hasRoomForKey(const Account& account);
    // These three throw `Refusal` if it has too many keys.
    static void checkRoomForKey(const Account& account);
    [[nodiscard]] NewKey addKey(Account& account, Date now);
    KeyId addKey(Account& account, const std::string& hash, Date now);
    void removeKey(Account& account, KeyId key);

private:
    Account& keep(Account account);

    std::unordered_map<AccountId, Account> accounts_;
    NameIndex<Account> byName_;
    std::unordered_map<std::string, AccountId> byKey_;
};

}  // namespace warren::players
