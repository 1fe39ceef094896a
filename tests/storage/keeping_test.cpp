#include <fmt/core.h>

#include <filesystem>

#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/simulated_disk.hpp"
#include "tests/support/table.hpp"
#include "tests/support/typed_client.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// Returns the run's id.
std::string playLineAs(FakeServer& server, const std::string& name, const std::string& keys) {
    TypedClient client{server};
    REQUIRE(client.refusalOf(app::Rename{name}) == std::nullopt);
    client.run(app::OpenRoom{"line"});
    client.press(keys);
    server.wait();
    return client.visitor().room()->run()->id();
}

bool isRunStored(FakeServer& server, const std::string& id) {
    server.wait();
    return databaseOf(server.folder()).query("SELECT 1 FROM runs WHERE id = ?", {id}).next();
}

std::uintmax_t sizeOfFolder(const std::string& folder) {
    std::uintmax_t size = 0;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        size += entry.file_size();
    }
    return size;
}

TEST_CASE("a game that someone is in") {
    FakeServer server;
    const auto resumes = [&](const std::string& token) {
        TypedClient client{server};
        return client.refusalOf(app::Resume{token}) == std::nullopt;
    };
    std::optional<TypedClient> player{server};
    player->run(app::OpenRoom{"line"});
    const std::string token = player->visitor().token();
    server.wait(std::chrono::days{GENERATE(0, 59)});
    // From here on, as after a kill, nothing says that they have gone.
    server.app().stop();
    player.reset();
    server.restart(smallCatalogue());
    databaseOf(server.folder()).script("UPDATE rooms SET touched = 0");  // The clock has moved on.

    SECTION("can be resumed at once, however old it is") {
        TypedClient client{server};
        client.begin(app::Resume{token});
        server.runStore();
        CHECK(client.visitor().room() != nullptr);
    }
    SECTION("is kept for the usual time from the restart") {
        server.wait(std::chrono::days{29});
        CHECK(resumes(token));
    }
    SECTION("expires after that") {
        server.wait(std::chrono::days{30} + 2h);
        CHECK((!resumes(token) && server.savedRooms() == 0));
    }
}

TEST_CASE("only solo runs that were quit or lost expire") {
    FakeServer server;
    const std::string quit = playLineAs(server, "ada", "dq");
    const std::string best = playLineAs(server, "ada", "ddd");
    const std::string worse = playLineAs(server, "ada", "addd");
    // The release stored its runs in the same way, but for this row.
    const std::string released = playLineAs(server, "ada", "q");
    server.wait();
    databaseOf(server.folder()).run("DELETE FROM expiring_runs WHERE run = ?", {released});
    TypedClient stayer{server};
    stayer.run(app::OpenRoom{"line"});
    stayer.press("q");

    server.wait(std::chrono::days{29});
    CHECK(isRunStored(server, quit));
    server.wait(std::chrono::days{1} + 2h);
    CHECK_FALSE(isRunStored(server, quit));
    CHECK(databaseOf(server.folder()).number("SELECT count(*) FROM events WHERE run = ?", {quit}) == 0);
    for (const std::string& kept : {best, worse, released, stayer.visitor().room()->run()->id()}) {
        CHECK(isRunStored(server, kept));
    }
}

TEST_CASE("a size limit") {
    FakeServer server;
    const std::string ghost = playLineAs(server, "ada", "aaddd");
    std::string token;
    {
        TextClient racer{server};
        token = wordAfter(racer.send("ghost line\n"), "resume ");
    }
    const std::string best = playLineAs(server, "ada", "ddd");
    const std::string unfinished = playLineAs(server, "bo", "d");
    const std::string won = playLineAs(server, "ada", "addd");
    const std::string released = playLineAs(server, "cy", "q");
    const std::string quit = playLineAs(server, "cy", "q");
    server.wait();
    const std::vector<std::string> leastFirst{quit, released, won, "RACE"};
    {
        storage::sqlite::Database database = databaseOf(server.folder());
        database.run("DELETE FROM expiring_runs WHERE run = ?", {released});
        database.script(
            "INSERT INTO runs SELECT 'RACE', record, 1, 1, '' FROM runs WHERE id IN "
            "(SELECT run FROM rooms WHERE summary LIKE '%race');"
            "INSERT INTO games VALUES ('unused', zeroblob(1000000))");
        for (const std::string& run : {quit, released, won, std::string{"RACE"}, std::string{"ORPHAN"}}) {
            database.run("INSERT INTO events (run, bytes) VALUES (?, zeroblob(1000000))", {run});
        }
    }
    std::vector<std::string> warnings;
    server.options().warn = [&](const std::string& text) { warnings.push_back(text); };
    const auto limitTo = [&](std::uint64_t megabytes) {
        server.options().mostMegabytes = megabytes;
        server.restart(smallCatalogue());
        server.wait(5s);
    };

    SECTION("prunes the least valuable first, and gives the space back") {
        for (std::size_t gone = 0; gone <= leastFirst.size(); ++gone) {
            limitTo(5 - gone);
            CHECK(sizeOfFolder(server.folder()) <= (5 - gone) << 20U);
            for (std::size_t i = 0; i < leastFirst.size(); ++i) {
                CHECK(isRunStored(server, leastFirst[i]) == (i >= gone));
            }
        }
        CHECK(warnings.empty());
    }
    SECTION("makes the release's database one that can shrink, and finds its ghosts") {
        server.stop();
        downgradeToFormat1(server.folder());
        databaseOf(server.folder())
            .script("DROP TABLE ghosts; DROP TABLE expiring_runs; PRAGMA auto_vacuum = NONE; VACUUM");
        limitTo(1);
        CHECK(sizeOfFolder(server.folder()) <= 1U << 20U);
        limitTo(1);
        CHECK(warnings == std::vector<std::string>{"rewriting the database once, so that it can shrink"});
    }
    SECTION("finds the ghosts of games that an earlier Warren has begun since the last start") {
        server.stop();
        downgradeToFormat1(server.folder());
        databaseOf(server.folder())
            .script("DELETE FROM ghosts; INSERT INTO settings VALUES ('ballast', zeroblob(2000000))");
        limitTo(1);
        CHECK_FALSE(isRunStored(server, won));
    }
    SECTION("looks for what nothing refers to before it says that nothing can go") {
        limitTo(1);
        databaseOf(server.folder()).script("INSERT INTO games VALUES ('unused', zeroblob(2000000))");
        server.wait(20s);
        CHECK(sizeOfFolder(server.folder()) <= 1U << 20U);
        CHECK(warnings.empty());
    }
    SECTION("says once that only what must be kept is left") {
        databaseOf(server.folder()).script("INSERT INTO settings VALUES ('ballast', zeroblob(2000000))");
        limitTo(1);
        server.wait(20s);
        REQUIRE(warnings.size() == 1);
        CHECK_THAT(warnings.front(), has("over its limit of 1 MB"));
        CHECK_FALSE(isRunStored(server, "RACE"));
    }
    for (const std::string& kept : {ghost, best, unfinished}) {
        CHECK(isRunStored(server, kept));
    }
    server.restart(game::Catalogue{{}});
    CHECK_THAT(TextClient{server}.send("resume " + token + '\n'), has("ghost1"));
    CHECK_THAT(TextClient{server}.send("replay " + best + '\n'), has("*A  $*"));
}

TEST_CASE("a size limit on a nearly full disk") {
    constexpr long long kPage = 4096;
    const Scratch elsewhere;
    SimulatedDisk disk{elsewhere.path()};
    const Scratch folder;
    const storage::sqlite::StoreOptions options{.folder = folder.path(), .mostMegabytes = 1};
    std::optional<OpenedStore> live{options};
    // The file can shrink only once the ballast has been moved.
    databaseOf(folder.path())
        .script(
            "INSERT INTO games VALUES ('unused', zeroblob(2000000));"
            "INSERT INTO settings VALUES ('ballast', zeroblob(300000))");
    databaseOf(folder.path()).emptyWriteAheadLog();

    SECTION("prunes in steps that fit") {
        disk.roomForWriteAheadLog = 30 * kPage;
        CHECK(live->prune());
        CHECK(sizeOfFolder(folder.path()) <= 1U << 20U);
    }
    SECTION("lets other changes be saved if no step fits, and prunes later") {
        disk.roomForWriteAheadLog = 3 * kPage;
        CHECK_FALSE(live->prune());
        CHECK((live->gate().isOpen() && !live->gate().failure()));
        disk.roomForWriteAheadLog = 30 * kPage;
        CHECK(live->prune());
        CHECK(sizeOfFolder(folder.path()) <= 1U << 20U);
    }
    SECTION("writes nothing more once it has pruned a file that cannot shrink") {
        live.reset();
        databaseOf(folder.path())
            .script("PRAGMA auto_vacuum = NONE; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
        disk.roomForWriteAheadLog = 30 * kPage;
        live.emplace(options);
        CHECK(live->prune());
        REQUIRE(sizeOfFolder(folder.path()) > 2'000'000);
        const long long row = databaseOf(folder.path()).number("SELECT max(number) FROM journal");
        CHECK(live->prune());
        CHECK(databaseOf(folder.path()).number("SELECT max(number) FROM journal") == row);
    }
    const auto saving = live->saveRun("RUN");
    live->wait();
    CHECK(live->gate().isOpen(saving));
}

TEST_CASE("expiry on a nearly full disk gives way, and goes on once there is room") {
    const Scratch elsewhere;
    SimulatedDisk disk{elsewhere.path()};
    FakeServer server;
    const std::string quit = playLineAs(server, "ada", "dq");
    const std::string unfinished = playLineAs(server, "bo", "d");
    server.wait(1h);
    disk.roomForWriteAheadLog = 10'000;
    server.wait(std::chrono::days{31});
    CHECK((isRunStored(server, quit) && isRunStored(server, unfinished)));
    CHECK((server.store().gate().isOpen() && !server.store().gate().failure()));
    disk.roomForWriteAheadLog = LLONG_MAX;
    server.wait(3h);
    CHECK_FALSE((isRunStored(server, quit) || isRunStored(server, unfinished)));
}

}  // namespace
}  // namespace warren::test
