#include "server/storage/sqlite/migrations.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "common/text.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::storage::sqlite {
namespace {

// "WRRN".
constexpr std::string_view kApplicationId = "1465012814";
// Checking more would hold up the start. Damage beyond it is reported when it is met.
constexpr std::uintmax_t kLargestCheckedAtStart = std::uintmax_t{100} << 20U;

// Dates are milliseconds since 1970. The records' bytes are in codec.cpp.
constexpr const char* kFormat1Tables = R"(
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

void createFormat1(Database& database) {
    database.script(fmt::format("{} PRAGMA application_id = {}", kFormat1Tables, kApplicationId));
    database.run("INSERT INTO settings VALUES ('secret', ?)", {randomCode(64)});
}

// A released migration is never changed. A new format is a new function at the end.
constexpr std::array<Migration, 1> kMigrations{createFormat1};

std::size_t formatOf(Database& database) {
    return parseNumber<std::size_t>(database.single("PRAGMA user_version").value_or("")).value_or(0);
}

void checkUsable(Database& database, const std::string& path, std::size_t latest) {
    const std::size_t format = formatOf(database);
    if (format == 0 && database.single("SELECT count(*) FROM sqlite_master") == "0") {
        return;
    }
    if (database.single("PRAGMA application_id") != kApplicationId || format == 0) {
        throw std::runtime_error{"it is not a Warren database"};
    }
    if (format > latest) {
        throw std::runtime_error{fmt::format(
            "it is from a newer Warren (its format is {}, and this one reads {})", format, latest)};
    }
    if (std::filesystem::file_size(path) <= kLargestCheckedAtStart &&
        database.single("PRAGMA quick_check(1)") != "ok") {
        throw std::runtime_error{"it is damaged"};
    }
}

}  // namespace

std::span<const Migration> migrations() {
    return kMigrations;
}

void prepareSchema(Database& database, const std::string& path, std::span<const Migration> steps) {
    database.snapshot([&] { checkUsable(database, path, steps.size()); });
    database.run("PRAGMA journal_mode = WAL");  // A new file has none, and neither has a backup.
    database.transaction([&] {
        // The format is read again, since another local game may have got here first.
        for (std::size_t format = formatOf(database); format < steps.size(); ++format) {
            steps[format](database);
            database.script(fmt::format("PRAGMA user_version = {}", format + 1));
        }
    });
}

}  // namespace warren::storage::sqlite
