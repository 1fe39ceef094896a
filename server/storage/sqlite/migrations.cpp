#include "server/storage/sqlite/migrations.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "common/text.hpp"
#include "server/runtime/secrets.hpp"
#include "server/storage/sqlite/format_2.hpp"
#include "server/storage/sqlite/unusable.hpp"

namespace warren::storage::sqlite {
namespace {

// "WRRN".
constexpr std::string_view kApplicationId = "1465012814";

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

void createFormat1(Database& database, const Progress& /*progress*/) {
    database.script(fmt::format("{} PRAGMA application_id = {}", kFormat1Tables, kApplicationId));
    database.run("INSERT INTO settings VALUES ('secret', ?)", {randomCode(64)});
}

// `progress.game` is a hash, as in `games`, and a day counts from 1970. The earlier scores become progress,
// except those of guests, which lasted only their visit. A score's level is not known, but a win has reached
// them all.
void upgradeToFormat3(Database& database, const Progress& /*progress*/) {
    database.script(R"(
        CREATE TABLE progress (name TEXT COLLATE NOCASE, game TEXT, level INTEGER NOT NULL, moves INTEGER,
                               had_help INTEGER NOT NULL, par INTEGER, PRIMARY KEY (name, game)) WITHOUT ROWID;
        CREATE TABLE days_won (name TEXT COLLATE NOCASE, day INTEGER, PRIMARY KEY (name, day)) WITHOUT ROWID;
        CREATE TABLE ladders (name TEXT COLLATE NOCASE PRIMARY KEY, rung INTEGER NOT NULL,
                              highest INTEGER NOT NULL, puzzle TEXT NOT NULL, par INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE last_played (name TEXT COLLATE NOCASE PRIMARY KEY, run TEXT NOT NULL,
                                  game TEXT NOT NULL) WITHOUT ROWID;
        INSERT INTO progress SELECT name, game, 0, min(moves), 0, NULL FROM scores
            WHERE name NOT GLOB 'guest[0-9]*' AND game NOT IN (SELECT game FROM dailies) GROUP BY name, game;
        INSERT OR IGNORE INTO days_won SELECT name, strftime('%s', day) / 86400 FROM dailies JOIN scores USING (game)
            WHERE name NOT GLOB 'guest[0-9]*';
    )");
}

// A room's record may now say which seats are scripts'. An earlier Warren would take that for damage.
void upgradeToFormat4(Database& /*database*/, const Progress& /*progress*/) {}

// A draft's `files` are encoded as those of `games` are, and `bytes` is their length. `published.game` is a
// hash, as in `games`, and `published_players.who` is a salted hash of an account or an address.
void upgradeToFormat5(Database& database, const Progress& /*progress*/) {
    database.script(R"(
        CREATE TABLE drafts (account INTEGER, code TEXT, title TEXT NOT NULL, kind TEXT NOT NULL,
                             credit TEXT NOT NULL, published_as TEXT NOT NULL, saved INTEGER NOT NULL,
                             bytes INTEGER NOT NULL, files BLOB NOT NULL, PRIMARY KEY (account, code));
        CREATE INDEX drafts_by_size ON drafts (bytes);
        CREATE TABLE published (id INTEGER PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE UNIQUE,
                                account INTEGER NOT NULL, is_listed INTEGER NOT NULL, credit TEXT NOT NULL,
                                par INTEGER, date INTEGER NOT NULL, title TEXT NOT NULL,
                                difficulty TEXT NOT NULL, kind TEXT NOT NULL, size TEXT NOT NULL,
                                version INTEGER NOT NULL, players INTEGER NOT NULL, game TEXT NOT NULL,
                                bytes INTEGER NOT NULL);
        CREATE INDEX published_by_account ON published (account, bytes);
        CREATE INDEX published_by_game ON published (game);
        CREATE INDEX published_by_players ON published (players) WHERE is_listed;
        CREATE TABLE published_players (published INTEGER, who INTEGER, PRIMARY KEY (published, who)) WITHOUT ROWID;
        CREATE TRIGGER count_player AFTER INSERT ON published_players BEGIN
            UPDATE published SET players = players + 1 WHERE id = new.published;
        END;
        CREATE TRIGGER forget_players AFTER DELETE ON published BEGIN
            DELETE FROM published_players WHERE published = old.id;
        END;
    )");
}

// A released migration is never changed. A new format is a new function at the end.
constexpr std::array<Migration, 5> kMigrations{createFormat1, upgradeToFormat2, upgradeToFormat3,
                                               upgradeToFormat4, upgradeToFormat5};

std::size_t formatOf(Database& database) {
    return parseNumber<std::size_t>(database.single("PRAGMA user_version").value_or("")).value_or(0);
}

}  // namespace

std::span<const Migration> migrations() {
    return kMigrations;
}

void checkFormat(Database& database, std::size_t latest) {
    const std::size_t format = formatOf(database);
    if (format == 0 && database.number("SELECT count(*) FROM sqlite_master") == 0) {
        throw Unusable{Unusable::Cause::Empty, "it is empty"};
    }
    if (database.single("PRAGMA application_id") != kApplicationId || format == 0) {
        throw Unusable{Unusable::Cause::Foreign, "it is not a Warren database"};
    }
    if (format > latest) {
        throw Unusable{Unusable::Cause::Newer,
                       fmt::format("it is from a newer Warren (its format is {}, and this one reads {})",
                                   format, latest)};
    }
}

bool needsMigration(Database& database) {
    return formatOf(database) < kMigrations.size();
}

void migrate(Database& database, const std::function<void(const std::string&)>& inform,
             std::span<const Migration> steps) {
    constexpr long long kFewestPagesWorthProgress = 250;
    database.transaction([&] {
        // The format is read in here, since another local game may have got here first.
        for (std::size_t format = formatOf(database); format < steps.size(); ++format) {
            const std::string what = fmt::format("upgrading the saved data to format {}", format + 1);
            const bool isLarge = database.number("PRAGMA page_count") >= kFewestPagesWorthProgress;
            long long told = 0;
            inform(what);
            steps[format](database, [&](long long done, long long total) {
                if (const long long tenths = 10 * done / total;
                    isLarge && std::exchange(told, tenths) != tenths) {
                    inform(fmt::format("{}: {}%", what, 10 * tenths));
                }
            });
            database.script(fmt::format("PRAGMA user_version = {}", format + 1));
        }
    });
}

}  // namespace warren::storage::sqlite
