#include "common/unicode.hpp"
#include "server/storage/sqlite/forgetting.hpp"
#include "server/storage/sqlite/repositories.hpp"

namespace warren::storage::sqlite {
namespace {

// The database always has a guest's number that is well ahead, so that no greeting waits for the disk and a
// crash repeats no name.
constexpr std::uint64_t kGuestsAhead = 1000;

SavedPeople readPeople(Database& database) {
    SavedPeople people;
    for (Rows row = database.query("SELECT id, name, claimed FROM accounts"); row.next();) {
        players::Account account{idIn(row, 0), printable(row.bytes(1)), row.date(2).value_or(Date{})};
        for (Rows key = database.query(
                 "SELECT id, number, hash, made, last_used FROM login_keys WHERE account = ? ORDER BY number",
                 {columnOf(account.id)});
             key.next();) {
            account.keys.push_back({idIn(key, 0), key.number(1).value_or(0), key.bytes(2),
                                    key.date(3).value_or(Date{}), key.date(4).value_or(Date{})});
        }
        people.accounts.push_back(std::move(account));
    }
    for (Rows row = database.query("SELECT name, is_address, since, until FROM bans"); row.next();) {
        people.bans.push_back(
            {printable(row.bytes(0)), row.number(1) == 1, row.date(2).value_or(Date{}), row.date(3)});
    }
    for (Rows row = database.query("SELECT day, who, date FROM hints"); row.next();) {
        people.hints.push_back({row.bytes(0), row.bytes(1), row.date(2).value_or(Date{})});
    }
    return people;
}

void deleteAccount(Database& database, players::AccountId id) {
    database.run("DELETE FROM login_keys WHERE account = ?", {columnOf(id)});
    database.run("DELETE FROM accounts WHERE id = ?", {columnOf(id)});
}

void writeLastGuest(Database& database, std::uint64_t number) {
    database.run("INSERT OR REPLACE INTO settings VALUES ('guests', ?)", {std::to_string(number)});
}

class SqlitePeople final : public PeopleRepository, Backend {
public:
    SqlitePeople(const Backend& backend, Tenancy tenancy)
        : Backend{backend}, countsGuests_{tenancy == Tenancy::Sole} {
        Database& database = writer->database();
        database.snapshot([&] { saved_ = readPeople(database); });
        if (countsGuests_) {
            lastGuest_ = static_cast<std::uint64_t>(
                database.number("SELECT value FROM settings WHERE name = 'guests'"));
            savedGuest_ = lastGuest_ + kGuestsAhead;
            writeLastGuest(database, savedGuest_);
        }
    }
    SqlitePeople(const SqlitePeople&) = delete;
    SqlitePeople(SqlitePeople&&) = delete;
    SqlitePeople& operator=(const SqlitePeople&) = delete;
    SqlitePeople& operator=(SqlitePeople&&) = delete;

    // After a clean stop, the numbers go on without a gap.
    // NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw here.
    ~SqlitePeople() override { saveLastGuest(lastGuest_); }

    [[nodiscard]] SavedPeople takeSaved() override { return std::exchange(saved_, {}); }

    [[nodiscard]] std::uint64_t nextGuestNumber() override {
        if (++lastGuest_ + (kGuestsAhead / 2) > savedGuest_) {
            saveLastGuest(lastGuest_ + kGuestsAhead);
        }
        return lastGuest_;
    }

    Ticket save(const players::Account& account) override {
        return writer->changeAlone([account](Database& database) {
            deleteAccount(database, account.id);
            database.run("INSERT INTO accounts VALUES (?, ?, ?)",
                         {columnOf(account.id), account.name, valueOf(account.claimed)});
            for (const players::LoginKey& key : account.keys) {
                database.run("INSERT INTO login_keys VALUES (?, ?, ?, ?, ?, ?)",
                             {columnOf(account.id), key.number, columnOf(key.id), key.hash, valueOf(key.made),
                              valueOf(key.lastUsed)});
            }
        });
    }

    Ticket remove(const players::Account& account) override {
        return writer->changeAlone([id = account.id](Database& database) {
            deleteAccount(database, id);
            database.run("DELETE FROM drafts WHERE account = ?", {columnOf(id)});
            database.run("DELETE FROM published WHERE account = ?", {columnOf(id)});
        });
    }

    Ticket save(const players::Ban& ban) override {
        return writer->changeAlone([ban](Database& database) {
            database.run("INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?)",
                         {ban.isAddress ? 1 : 0, ban.name, valueOf(ban.since), valueOf(ban.until)});
        });
    }

    Ticket remove(const players::Ban& ban) override {
        return writer->changeAlone([ban](Database& database) {
            database.run("DELETE FROM bans WHERE is_address = ? AND name = ?",
                         {ban.isAddress ? 1 : 0, ban.name});
        });
    }

    Ticket add(const HintRecord& hint) override {
        return writer->changeAlone([hint](Database& database) {
            database.run("DELETE FROM hints WHERE day < ?", {hint.day});
            database.run("INSERT OR IGNORE INTO hints VALUES (?, ?, ?)",
                         {hint.day, hint.who, valueOf(hint.date)});
        });
    }

    void namesLike(const std::string& name, Callback<std::vector<std::string>> done) override {
        readers->read([name](Database& database) { return storedNamesLike(database, name); }, done,
                      {.after = writer->gate().latestChange(), .needsIt = true});
    }

    void forget(const std::string& name, Callback<Forgotten> done) override {
        doChore([name](Database& database, Step step) { return forgetSome(database, name, step); }, done);
    }

private:
    void saveLastGuest(std::uint64_t number) {
        savedGuest_ = number;
        if (countsGuests_) {
            writer->changeAlone([number](Database& database) { writeLastGuest(database, number); });
        }
    }

    SavedPeople saved_;
    /// Local games share their folder, and have no other guests to be taken for.
    bool countsGuests_;
    std::uint64_t lastGuest_ = 0;
    std::uint64_t savedGuest_ = 0;
};

}  // namespace

std::unique_ptr<PeopleRepository> makePeople(const Backend& backend, Tenancy tenancy) {
    return std::make_unique<SqlitePeople>(backend, tenancy);
}

}  // namespace warren::storage::sqlite
