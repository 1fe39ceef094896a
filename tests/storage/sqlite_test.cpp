#include <sqlite3.h>

#include <filesystem>

#include "server/game/random.hpp"
#include "server/storage/sqlite/key_log.hpp"
#include "server/storage/sqlite/migrations.hpp"
#include "server/storage/sqlite/store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"

namespace warren::test {
namespace {

namespace fs = std::filesystem;
namespace sqlite = storage::sqlite;

/// Some keys for some of 300 runs, a few of them far busier than the rest. The worker lags behind where it
/// may, and works only as far as it takes for the keys to count as saved.
void playSome(OpenedStore& live, TimesByRun& expected, game::Random& random) {
    for (int keys = random.between(1, 40); keys > 0; --keys) {
        const std::string run = "RUN" + std::to_string(random.between(0, random.oneIn(2) ? 3 : 300));
        if (!expected.contains(run) || random.oneIn(30'000)) {
            live.store->runs().save(run, anyRun(), "");
        }
        live.pressKey(run, expected, match::GameTime{random.between(1, 999)});
    }
    live.gate().commit();
    while ((!live.gate().isOpen() || random.oneIn(100)) && live.runtime.runNext(Worker::Lane::Writes)) {
    }
    REQUIRE(live.gate().isOpen());
}

TEST_CASE(
    "whenever the process dies or a backup is made, every committed event is there, once and in order") {
    const Scratch folder;
    const bool syncs = GENERATE(false, true);
    game::Random random{1};
    TimesByRun expected;
    auto live =
        std::make_unique<OpenedStore>(sqlite::StoreOptions{folder.path(), sqlite::Tenancy::Sole, syncs});
    int duringTransaction = 0;

    for (int round = 0; round < 8; ++round) {
        for (int commits = random.between(1, syncs ? 20 : 600); commits > 0; --commits) {
            playSome(*live, expected, random);
        }
        // Every other time, with keys logged behind a row that is still on its way to the database.
        const std::deque<Worker::Job>& writes = live->runtime.jobsOf(Worker::Lane::Writes);
        for (int more = 3; !syncs && round % 2 == 1 && more > 0; more -= writes.empty() ? 0 : 1) {
            playSome(*live, expected, random);
        }
        duringTransaction += writes.empty() ? 0 : 1;

        REQUIRE((eventsAfterKill(folder.path(), expected) == expected));

        const Scratch backup;
        sqlite::backUp(folder.path(), sqlite::databaseIn(backup.path()));
        REQUIRE((OpenedStore{{backup.path()}}.eventsOf(expected) == expected));
    }
    CHECK((syncs || duringTransaction >= 4));

    for (const auto& entry : expected) {
        live->store->runs().save(entry.first, anyRun(), "");
    }
    REQUIRE((live->eventsOf(expected) == expected));
    playSome(*live, expected, random);
    live.reset();
    const Scratch copy;
    fs::copy(sqlite::databaseIn(folder.path()), copy.path());
    REQUIRE((OpenedStore{{copy.path()}}.eventsOf(expected) == expected));
}

TEST_CASE("the journal stays short, however long the play") {
    const Scratch folder;
    game::Random random{2};
    TimesByRun expected;
    OpenedStore live{{folder.path()}};
    for (int commits = 0; commits < 6000; ++commits) {
        playSome(live, expected, random);
    }
    sqlite::Database database{sqlite::databaseIn(folder.path())};
    CHECK(std::stoi(database.single("SELECT sum(length(batch)) FROM journal").value_or("")) < 400'000);
}

TEST_CASE("a read of a large table leaves none of it in memory") {
    const Scratch folder;
    OpenedStore live{{folder.path()}};
    const storage::GamePointer game = anyRun().record.game.game;
    const storage::Score score{"ann", 9, match::GameTime{1}, "RUN"};
    long long among = 0;
    const auto rank = [&] {
        live.store->scores().rank(
            game, score, {{}, [&among](Result<match::Rank> result) { among = result.take().among; }});
        live.wait();
    };
    live.store->scores().add(game, score);
    rank();
    databaseOf(folder.path())
        .run(
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10000)"
            " INSERT INTO scores SELECT game, n, moves, n, run, is_script, n FROM numbers, scores");

    const long long before = sqlite3_memory_used();
    REQUIRE(before > 0);
    rank();
    CHECK(among == 10'001);
    CHECK(sqlite3_memory_used() - before < 50'000);
}

TEST_CASE("a key log that is cut or damaged anywhere gives its whole records before that place") {
    using sqlite::KeyLog;
    const Scratch folder;
    KeyLog log{folder.path(), 7};
    std::vector<std::size_t> ends;
    for (const char* entries : {"a", "b", "c"}) {
        REQUIRE(log.append(entries));
        ends.push_back(KeyLog::read(folder.path()).front().size());
    }
    const std::string bytes = KeyLog::read(folder.path()).front();
    CHECK(KeyLog::entriesIn({bytes, ""}, 7) == "abc");
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        const std::string before{
            "abc", static_cast<std::size_t>(std::ranges::upper_bound(ends, place) - ends.begin())};
        std::string damaged = bytes;
        damaged[place] = static_cast<char>(~damaged[place]);
        CHECK(KeyLog::entriesIn({bytes.substr(0, place), ""}, 7) == before);
        CHECK(KeyLog::entriesIn({damaged, ""}, 7) == before);
    }

    SECTION("then the next row's, but only after a whole row, and nothing of an earlier one") {
        REQUIRE(log.endRow());
        log.startNextRow();
        REQUIRE(log.append("d"));
        const KeyLog::Contents both = KeyLog::read(folder.path());
        CHECK(KeyLog::entriesIn(both, 7) == "abcd");
        CHECK(KeyLog::entriesIn({bytes, both.back()}, 7) == "abc");
        CHECK(KeyLog::entriesIn(both, 8) == "d");
        CHECK(KeyLog::entriesIn(both, 9).empty());
    }
}

TEST_CASE("migrations") {
    const Scratch folder;
    const std::string path = sqlite::databaseIn(folder.path());
    std::ignore = OpenedStore{{folder.path()}};
    sqlite::Database database{path};
    std::vector<sqlite::Migration> steps{sqlite::migrations().begin(), sqlite::migrations().end()};
    const auto inform = [](const std::string& /*text*/) {};
    const std::string current = std::to_string(steps.size());
    REQUIRE(database.single("PRAGMA user_version") == current);
    steps.push_back([](sqlite::Database& old, const sqlite::Progress& /*progress*/) {
        old.script("CREATE TABLE added (value); INSERT INTO added VALUES (1)");
    });

    SECTION("run once each, in order, and an older Warren then refuses the database") {
        steps.push_back([](sqlite::Database& old, const sqlite::Progress& /*progress*/) {
            old.script("UPDATE added SET value = value + 1");
        });
        migrate(database, inform, steps);
        migrate(database, inform, steps);
        CHECK(database.single("SELECT value FROM added") == "2");
        CHECK_THROWS_WITH(OpenedStore{{folder.path()}}, has("from a newer Warren"));
    }
    SECTION("leave the database as it was if one fails") {
        steps.push_back(
            [](sqlite::Database& old, const sqlite::Progress& /*progress*/) { old.script("not SQL"); });
        CHECK_THROWS(migrate(database, inform, steps));
        CHECK(database.single("PRAGMA user_version") == current);
        CHECK(database.single("SELECT count(*) FROM sqlite_master WHERE name = 'added'") == "0");
    }
}

}  // namespace

}  // namespace warren::test
