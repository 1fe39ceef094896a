#include "server/store/store.hpp"

#include <filesystem>
#include <map>

#include "server/game/random.hpp"
#include "server/store/key_log.hpp"
#include "server/store/sqlite.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace warren::test {
namespace {

namespace fs = std::filesystem;
using EventsByRun = std::map<std::string, std::string>;

void requireEvents(session::Store& store, const EventsByRun& expected) {
    for (const auto& [run, events] : expected) {
        REQUIRE(store.run(run).value_or(session::SavedRun{}).events == events);
    }
}

/// Some keys for some of 300 runs, a few of them far busier than the rest.
void playSome(session::Store& store, EventsByRun& expected, game::Random& random) {
    for (int keys = random.between(1, 40); keys > 0; --keys) {
        const std::string run = "RUN" + std::to_string(random.between(0, random.oneIn(2) ? 3 : 300));
        if (!expected.contains(run) || random.oneIn(3000)) {
            store.putRun({run, "record", {}, {}, "", ""});
        }
        const std::string events = std::to_string(random.between(0, 999));
        store.appendEvents(run, events);
        expected[run] += events;
    }
    store.commit();
}

TEST_CASE(
    "whenever the process dies or a backup is made, every committed event is there, once and in order") {
    const Scratch folder;
    const bool syncs = GENERATE(false, true);
    game::Random random{1};
    EventsByRun expected;
    auto store = store::openStore({folder.path(), store::Tenancy::Sole, syncs});
    for (int round = 0; round < 6; ++round) {
        for (int commits = random.between(1, syncs ? 20 : 600); commits > 0; --commits) {
            playSome(*store, expected, random);
        }
        const Scratch afterCrash;
        fs::copy(folder.path(), afterCrash.path());
        requireEvents(*store::openStore({afterCrash.path()}), expected);
        const Scratch backup;
        store::backUp(folder.path(), store::databaseIn(backup.path()));
        requireEvents(*store::openStore({backup.path()}), expected);
        requireEvents(*store, expected);
    }
    store.reset();
    const Scratch copy;
    fs::copy(store::databaseIn(folder.path()), copy.path());
    requireEvents(*store::openStore({copy.path()}), expected);
}

TEST_CASE("the journal stays short, however long the play") {
    const Scratch folder;
    game::Random random{2};
    EventsByRun expected;
    const auto store = store::openStore({folder.path()});
    for (int commits = 0; commits < 6000; ++commits) {
        playSome(*store, expected, random);
    }
    store::Database database{store::databaseIn(folder.path())};
    CHECK(std::stoi(database.single("SELECT sum(length(batch)) FROM journal").value_or("")) < 400'000);
}

TEST_CASE("a key log that is cut or damaged anywhere gives its whole records before that place") {
    const Scratch folder;
    store::KeyLog log{folder.path(), 7};
    std::vector<std::size_t> ends;
    for (const char* entries : {"a", "b", "c"}) {
        REQUIRE(log.append(entries));
        ends.push_back(store::KeyLog::read(folder.path()).size());
    }
    const std::string bytes = store::KeyLog::read(folder.path());
    CHECK(store::KeyLog::entriesIn(bytes, 7) == "abc");
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        const std::string before{
            "abc", static_cast<std::size_t>(std::ranges::upper_bound(ends, place) - ends.begin())};
        std::string damaged = bytes;
        damaged[place] = static_cast<char>(~damaged[place]);
        CHECK(store::KeyLog::entriesIn(bytes.substr(0, place), 7) == before);
        CHECK(store::KeyLog::entriesIn(damaged, 7) == before);
    }
    SECTION("and nothing of an earlier row") {
        log.moveOnTo(8);
        CHECK(store::KeyLog::entriesIn(bytes, 8).empty());
        REQUIRE(log.append("d"));
        CHECK(store::KeyLog::entriesIn(store::KeyLog::read(folder.path()), 8) == "d");
    }
}

}  // namespace
}  // namespace warren::test
