#include "server/store/schema.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "server/session/saving/secrets.hpp"

namespace warren::store {
namespace {

// "WRRN".
constexpr std::string_view kApplicationId = "1465012814";
constexpr int kSchemaVersion = 1;
// Checking more would hold up the start. Damage beyond it is reported when it is met.
constexpr std::uintmax_t kLargestCheckedAtStart = std::uintmax_t{100} << 20U;

// Dates are milliseconds since 1970. The records' bytes are in session/saving/records.cpp.
constexpr const char* kTables = R"(
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE games (hash TEXT PRIMARY KEY, files BLOB NOT NULL);
    CREATE TABLE dailies (day TEXT PRIMARY KEY, game TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE rooms (code TEXT PRIMARY KEY, record BLOB NOT NULL, run TEXT NOT NULL,
                        summary TEXT NOT NULL, touched INTEGER NOT NULL);
    CREATE INDEX rooms_by_age ON rooms (touched);
    CREATE TABLE tokens (hash TEXT PRIMARY KEY, room TEXT NOT NULL) WITHOUT ROWID;
    CREATE INDEX tokens_by_room ON tokens (room);

    CREATE TABLE runs (id TEXT PRIMARY KEY, record BLOB NOT NULL, finished INTEGER, shown_from INTEGER,
                       summary TEXT NOT NULL);
    CREATE INDEX runs_by_showing ON runs (shown_from) WHERE shown_from IS NOT NULL;
    -- A run's events are its rows here, in order, and then its unfolded entries in the journal and the key log.
    CREATE TABLE events (number INTEGER PRIMARY KEY, run TEXT NOT NULL, bytes BLOB NOT NULL);
    CREATE INDEX events_by_run ON events (run);
    CREATE TABLE journal (number INTEGER PRIMARY KEY, batch BLOB NOT NULL);

    CREATE TABLE scores (game TEXT, name TEXT COLLATE NOCASE, moves INTEGER NOT NULL,
                         milliseconds INTEGER NOT NULL, run TEXT NOT NULL, PRIMARY KEY (game, name));
    CREATE INDEX scores_by_merit ON scores (game, moves, milliseconds);
)";

bool isEmpty(Database& database) {
    return database.single("SELECT count(*) FROM sqlite_master") == "0" &&
           database.single("PRAGMA user_version") == "0";
}

void create(Database& database) {
    database.run("PRAGMA journal_mode = WAL");
    database.transaction([&] {
        // Another local game may have got here first.
        if (isEmpty(database)) {
            database.script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", kTables,
                                        kApplicationId, kSchemaVersion));
            database.run("INSERT INTO settings VALUES ('secret', ?)", {session::randomCode(64)});
        }
    });
}

}  // namespace

void prepareSchema(Database& database, const std::string& path) {
    if (isEmpty(database)) {
        create(database);
    }
    const int version = std::stoi(database.single("PRAGMA user_version").value_or("0"));
    if (database.single("PRAGMA application_id") != kApplicationId || version < 1) {
        throw std::runtime_error{"it is not a Warren database"};
    }
    if (version > kSchemaVersion) {
        throw std::runtime_error{fmt::format(
            "it is from a newer Warren (its format is {}, and this one reads {})", version, kSchemaVersion)};
    }
    if (std::filesystem::file_size(path) <= kLargestCheckedAtStart &&
        database.single("PRAGMA quick_check(1)") != "ok") {
        throw std::runtime_error{"it is damaged"};
    }
    database.run("PRAGMA journal_mode = WAL");  // A backup is made without it.
}

}  // namespace warren::store
