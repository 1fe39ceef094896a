#include "server/store/store.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <functional>
#include <set>
#include <tuple>

#include "common/unicode.hpp"
#include "server/store/journal.hpp"
#include "server/store/key_log.hpp"
#include "server/store/schema.hpp"

namespace warren::store {
namespace {

using session::Date;
using session::SavedRoom;
using session::SavedRun;
using session::Score;
using Milliseconds = std::chrono::milliseconds;

Value valueOf(std::optional<Date> date) {
    return date ? Value{std::chrono::duration_cast<Milliseconds>(date->time_since_epoch()).count()}
                : Value{std::nullopt};
}

std::optional<Date> dateIn(const Rows& rows, int column) {
    const std::optional<long long> number = rows.number(column);
    return number ? std::optional{Date{Milliseconds{*number}}} : std::nullopt;
}

std::string existingDatabaseIn(const std::string& folder) {
    createPrivateFile(databaseIn(folder));
    return databaseIn(folder);
}

void foldLeftovers(Database& database, Journal& journal, std::string_view keyLog) {
    database.transaction([&] {
        journal.recover(keyLog);
        journal.write(Journal::kEveryRun);
    });
    journal.noteCommitted();
}

class SqliteStore final : public session::Store {
public:
    explicit SqliteStore(const StoreOptions& options)
        : folder_{options.folder, options.tenancy},
          db_{existingDatabaseIn(options.folder)},
          isShared_{options.tenancy == Tenancy::Shared} {
        try {
            prepareSchema(db_, databaseIn(options.folder));
            db_.run(options.syncsEachCommit ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
            // Few pages are read twice, and the system caches the file anyway.
            db_.run("PRAGMA cache_size = -512");
            // A checkpoint waits for the disk, and everyone waits with it. Fewer, larger ones cost less in
            // all.
            db_.run("PRAGMA wal_autocheckpoint = 4000");
            secret_ = db_.single("SELECT value FROM settings WHERE name = 'secret'").value_or("");
            foldLeftovers(db_, journal_, KeyLog::read(options.folder));
            db_.allowTidyingOnClose();
            if (!isShared_ && !options.syncsEachCommit) {
                keyLog_.emplace(options.folder, journal_.nextRow());
            }
        } catch (const std::runtime_error& error) {
            throw std::runtime_error{fmt::format("cannot use {}, and has left it as it was: {}",
                                                 databaseIn(options.folder), error.what())};
        }
    }

    SqliteStore(const SqliteStore&) = delete;
    SqliteStore(SqliteStore&&) = delete;
    SqliteStore& operator=(const SqliteStore&) = delete;
    SqliteStore& operator=(SqliteStore&&) = delete;

    // After a clean stop the database is whole by itself, and so can be copied.
    ~SqliteStore() override {
        try {
            if (!isShared_) {
                transact(Journal::kEveryRun);
            }
            if (keyLog_) {
                keyLog_->remove();
            }
        } catch (const std::exception&) {
            return;  // The log stays, and the next start reads it.
        }
    }

    void putGame(std::string hash, std::string files) override {
        changes_.emplace_back([this, hash = std::move(hash), files = std::move(files)] {
            db_.run("INSERT OR IGNORE INTO games VALUES (?, ?)", {hash, Blob{files}});
        });
    }

    void putRoom(SavedRoom room) override {
        newCodes_.insert(room.code);
        changes_.emplace_back([this, room = std::move(room)] {
            db_.run("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                    {room.code, Blob{room.record}, room.run, room.summary, valueOf(room.touched)});
            db_.run("DELETE FROM tokens WHERE room = ?", {room.code});
            for (const std::string& hash : room.tokenHashes) {
                db_.run("INSERT OR REPLACE INTO tokens VALUES (?, ?)", {hash, room.code});
            }
        });
    }

    void removeRoom(std::string code) override {
        changes_.emplace_back([this, code = std::move(code)] {
            if (const auto run = db_.single(
                    "SELECT id FROM rooms JOIN runs ON id = run WHERE code = ? AND finished IS NULL",
                    {code})) {
                db_.run("DELETE FROM events WHERE run = ?", {*run});
                db_.run("DELETE FROM runs WHERE id = ?", {*run});
            }
            db_.run("DELETE FROM tokens WHERE room = ?", {code});
            db_.run("DELETE FROM rooms WHERE code = ?", {code});
        });
    }

    void putRun(SavedRun run) override {
        changes_.emplace_back([this, run = std::move(run)] {
            db_.run("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?)",
                    {run.id, Blob{run.record}, valueOf(run.finished), valueOf(run.shownFrom), run.summary});
        });
    }

    void appendEvents(std::string_view run, std::string_view events) override { journal_.add(run, events); }

    void putScore(std::string game, Score score) override {
        changes_.emplace_back([this, game = std::move(game), score = std::move(score)] {
            db_.run(
                "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE"
                " SET name = ?2, moves = ?3, milliseconds = ?4, run = ?5 WHERE (?3, ?4) < (moves, "
                "milliseconds)",
                {game, score.name, score.moves, score.time.count(), score.run});
        });
    }

    void putDaily(std::string day, std::string game) override {
        changes_.emplace_back([this, day = std::move(day), game = std::move(game)] {
            db_.run("INSERT OR IGNORE INTO dailies VALUES (?, ?)", {day, game});
        });
    }

    [[nodiscard]] bool hasChanges() const override {
        return !changes_.empty() || !journal_.unsaved().empty();
    }

    [[nodiscard]] bool isCommitCheap() const override { return changes_.empty() && keyLog_; }

    void commit() override {
        if (!hasChanges()) {
            return;
        }
        if (changes_.empty() && keyLog_ && keyLog_->append(journal_.unsaved())) {
            journal_.noteLogged();
            return;
        }
        // Each game makes a few changes, so short ones are folded as fast as they come. Other processes know
        // nothing of what this one has left unfolded.
        guarded([this] { transact(isShared_ ? Journal::kEveryRun : changes_.size()); });
    }

    std::optional<std::string> game(const std::string& hash) override {
        return read([&] { return db_.single("SELECT files FROM games WHERE hash = ?", {hash}); });
    }

    std::optional<SavedRoom> room(const std::string& code) override {
        return read([&]() -> std::optional<SavedRoom> {
            Rows rows = db_.query("SELECT record, run, touched FROM rooms WHERE code = ?", {code});
            if (!rows.next()) {
                return std::nullopt;
            }
            return SavedRoom{code, rows.bytes(0), rows.bytes(1), {}, "", dateIn(rows, 2).value_or(Date{})};
        });
    }

    std::optional<std::string> codeOfToken(const std::string& tokenHash) override {
        return read([&] { return db_.single("SELECT room FROM tokens WHERE hash = ?", {tokenHash}); });
    }

    std::optional<SavedRun> run(const std::string& id) override {
        return read([&]() -> std::optional<SavedRun> {
            Rows rows = db_.query("SELECT record, finished, shown_from FROM runs WHERE id = ?", {id});
            if (!rows.next()) {
                return std::nullopt;
            }
            return SavedRun{id, rows.bytes(0), dateIn(rows, 1), dateIn(rows, 2), "", journal_.eventsOf(id)};
        });
    }

    std::optional<std::string> daily(const std::string& day) override {
        return read([&] { return db_.single("SELECT game FROM dailies WHERE day = ?", {day}); });
    }

    std::vector<SavedRoom> roomsTouchedBefore(Date date, int most) override {
        return list(
            "SELECT code, summary, touched FROM rooms WHERE touched < ? ORDER BY touched DESC LIMIT ?",
            {valueOf(date), most}, [](const Rows& row) {
                return SavedRoom{
                    row.bytes(0), "", "", {}, printable(row.bytes(1)), dateIn(row, 2).value_or(Date{})};
            });
    }

    std::vector<SavedRun> runsShownAt(Date date, int most) override {
        return list("SELECT id, summary FROM runs WHERE shown_from <= ? ORDER BY shown_from DESC LIMIT ?",
                    {valueOf(date), most}, [](const Rows& row) {
                        return SavedRun{row.bytes(0), "", {}, {}, printable(row.bytes(1)), ""};
                    });
    }

    std::vector<Score> top(const std::string& game, int most) override {
        return list(
            "SELECT name, moves, milliseconds, run, shown_from FROM scores LEFT JOIN runs ON id = run"
            " WHERE game = ? ORDER BY moves, milliseconds, scores.rowid LIMIT ?",
            {game, most}, [](const Rows& row) {
                return Score{printable(row.bytes(0)), row.number(1).value_or(0),
                             Milliseconds{row.number(2).value_or(0)}, row.bytes(3), dateIn(row, 4)};
            });
    }

    [[nodiscard]] const std::string& secret() const override { return secret_; }

    bool hasRoom(const std::string& code) override {
        return newCodes_.contains(code) ||
               guarded([&] { return db_.single("SELECT 1 FROM rooms WHERE code = ?", {code}).has_value(); });
    }

    session::Rank rankOf(const std::string& game, const Score& score) override {
        return guarded([&] {
            const std::pair<long long, long long> mine{score.moves, score.time.count()};
            Rows earlier = db_.query("SELECT moves, milliseconds FROM scores WHERE game = ? AND name = ?",
                                     {game, score.name});
            const bool isFirst = !earlier.next();
            const auto old =
                isFirst ? mine : std::pair{earlier.number(0).value_or(0), earlier.number(1).value_or(0)};
            const auto best = std::min(mine, old);
            Rows counts = db_.query(
                "SELECT count(*) FILTER (WHERE (moves, milliseconds) <= (?, ?)), count(*)"
                " FROM scores WHERE game = ? AND name != ?",
                {best.first, best.second, game, score.name});
            counts.next();
            return session::Rank{counts.number(0).value_or(0) + 1, counts.number(1).value_or(0) + 1,
                                 isFirst || mine < old};
        });
    }

    bool claim(const std::string& code) override { return folder_.lockName(code, true); }
    void release(const std::string& code) override { std::ignore = folder_.lockName(code, false); }

private:
    void transact(std::size_t extraFolds) {
        db_.transaction([&] {
            for (const std::function<void()>& change : changes_) {
                change();
            }
            journal_.write(extraFolds);
        });
        changes_.clear();
        newCodes_.clear();
        journal_.noteCommitted();
        if (keyLog_) {
            keyLog_->moveOnTo(journal_.nextRow());
        }
    }

    template <typename Use>
    static auto guarded(Use use) -> decltype(use()) {
        try {
            return use();
        } catch (const SqliteError& error) {
            throw session::StoreError{
                fmt::format("Warren cannot save or load games just now ({}).", error.what())};
        }
    }

    template <typename Query>
    auto read(Query query) -> decltype(query()) {
        commit();
        return guarded(query);
    }

    template <typename Make>
    auto list(const char* sql, std::initializer_list<Value> values, Make make)
        -> std::vector<std::invoke_result_t<Make, const Rows&>> {
        return read([&] {
            std::vector<std::invoke_result_t<Make, const Rows&>> all;
            for (Rows rows = db_.query(sql, values); rows.next();) {
                all.push_back(make(rows));
            }
            return all;
        });
    }

    DataFolder folder_;
    Database db_;
    Journal journal_{db_};
    /// Not where each commit must reach the disk, or other processes read the store.
    std::optional<KeyLog> keyLog_;
    bool isShared_;
    std::string secret_;
    std::vector<std::function<void()>> changes_;
    /// The codes of the rooms among those changes.
    std::set<std::string> newCodes_;
};

}  // namespace

std::unique_ptr<session::Store> openStore(const StoreOptions& options) {
    return std::make_unique<SqliteStore>(options);
}

void backUp(const std::string& folder, const std::string& file) {
    if (!std::filesystem::exists(databaseIn(folder))) {
        throw std::runtime_error{"there is no database in " + folder};
    }
    if (!createPrivateFile(file)) {
        throw std::runtime_error{file + " exists already, and a backup never replaces a file"};
    }
    try {
        // The log first: if the server has moved on from it since, the database has all that it held.
        const std::string keyLog = KeyLog::read(folder);
        const std::string path = std::filesystem::absolute(file);
        Database{databaseIn(folder)}.run("VACUUM INTO ?", {path});
        Database copy{path};
        Journal journal{copy};
        foldLeftovers(copy, journal, keyLog);
    } catch (const std::runtime_error& error) {
        std::filesystem::remove(file);
        throw std::runtime_error{fmt::format("cannot back up to {}: {}", file, error.what())};
    }
}

}  // namespace warren::store
