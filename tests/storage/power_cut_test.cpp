#include <algorithm>
#include <filesystem>

#include "server/storage/sqlite/key_log.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/simulated_disk.hpp"

namespace warren::test {
namespace {

bool isStartOf(const TimesByRun& part, const TimesByRun& whole) {
    return std::ranges::all_of(part, [&](const auto& entry) {
        const auto found = whole.find(entry.first);
        return found != whole.end() &&
               std::ranges::mismatch(entry.second, found->second).in1 == entry.second.end();
    });
}

/// The room, its token and its score all have that name.
void saveRoomAndScore(const OpenedStore& live, const std::string& name, const std::string& run) {
    const game::NamedGame game = anyRun().record.game;
    live.store->rooms().save(name, {.setup = {game}, .seats = {{0, "ada", name}}, .runId = run}, {});
    live.store->scores().add(game.game, {name, 1, match::GameTime{1}, run});
}

bool hasRoomsAndScores(OpenedStore& store, const std::vector<std::string>& names) {
    std::size_t found = 0;
    for (const std::string& name : names) {
        store.store->rooms().findToken(name, {{}, [&](Result<storage::TokenHolder> holder) {
                                                  found += holder.take().room == name ? 1U : 0U;
                                              }});
        store.store->rooms().load(name, {}, {{}, [&](Result<storage::ClaimedRoom> room) {
                                                 found += room.take().record.run ? 1U : 0U;
                                             }});
    }
    const auto count = [&](Result<std::vector<storage::Score>> top) {
        for (const storage::Score& score : top.take()) {
            found += static_cast<std::size_t>(std::ranges::count(names, score.name));
        }
    };
    store.store->scores().top(anyRun().record.game.game, 10, {{}, count});
    store.wait();
    return found == 3 * names.size();
}

/// Plays on a store, and after each thing that it does to its files, opens what a power cut might leave.
class PowerCuts {
public:
    PowerCuts(std::uint64_t seed, bool syncs) : random_{seed}, syncs_{syncs} {
        disk_.afterEach = [this] { cuts_.push_back({disk_.afterPowerCut(random_), durable_, rooms_}); };
    }

    [[nodiscard]] SimulatedDisk& disk() { return disk_; }
    [[nodiscard]] std::string folder() const { return folder_.path(); }
    [[nodiscard]] int tried() const { return tried_; }
    [[nodiscard]] int losses() const { return losses_; }
    [[nodiscard]] int roomLosses() const { return roomLosses_; }

    void start(bool syncs, std::uint64_t mostMegabytes = 0) {
        syncs_ = syncs;
        live_.emplace(storage::sqlite::StoreOptions{folder_.path(), storage::sqlite::Tenancy::Sole, syncs,
                                                    mostMegabytes});
        check();
    }

    void stop() {
        live_.reset();
        durable_ = played_;
        disk_.afterEach();
        check();
    }

    /// As `kill -9` and then `sync`.
    void kill() {
        const SimulatedDisk::Image left = disk_.afterKill();
        const std::function<void()> afterEach = std::exchange(disk_.afterEach, [] {});
        live_.reset();
        SimulatedDisk::restore(left, folder_.path());
        for (const auto& [name, bytes] : left) {
            disk_.changed(folder_.path() + '/' + name);
        }
        disk_.afterEach = afterEach;
        syncAll();
    }

    /// As another program, whose own writes are not put to the test.
    void edit(const std::string& sql) {
        const std::function<void()> afterEach = std::exchange(disk_.afterEach, [] {});
        databaseOf(folder()).script(sql + "; PRAGMA wal_checkpoint(TRUNCATE)");
        disk_.afterEach = afterEach;
        syncAll();
    }

    /// So that the key log's file is cut short once the row is saved.
    void logLongRow() {
        constexpr std::uintmax_t kLong = 256 << 10;
        const std::string run(10'000, 'R');  // Each entry has the id, so few keys make a long row.
        std::ignore = live().saveRun(run);
        live().wait();
        for (const int keys : {10, 20}) {
            for (int key = 0; key < keys; ++key) {
                live().pressKey(run, played_);
            }
            live().gate().commit();
        }
        REQUIRE(storage::sqlite::KeyLog::sizeIn(folder()) > kLong);
        syncAll();
        live().wait();
        REQUIRE(storage::sqlite::KeyLog::sizeIn(folder()) < kLong);
        check();
    }

    void prune() {
        pressSome(live());
        syncAll();
        REQUIRE(live().prune());
        check();
    }

    /// Keys go on while a run is being saved, and now and then the system writes everything out.
    void play(int transactions) {
        OpenedStore& live = this->live();
        for (; transactions > 0; --transactions) {
            const std::string run = "RUN" + std::to_string(random_.between(0, 2));
            std::ignore = live.saveRun(run);
            std::vector<std::string> rooms = rooms_;
            if (transactions == 1) {
                saveRoomAndScore(live, rooms.emplace_back("ROOM" + std::to_string(rooms_.size())), run);
            }
            live.pressKey(run, played_);
            pressSome(live);
            pressSome(live);
            live.wait();
            rooms_ = rooms;
            noteAnswered(live);
            pressSome(live);
            live.wait();
            noteAnswered(live);
            if (random_.between(0, 2) > 0) {
                syncAll();
            }
            check();
        }
    }

private:
    struct Cut {
        SimulatedDisk::Image image;
        TimesByRun durable;
        std::vector<std::string> rooms;
    };

    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it throws.
    OpenedStore& live() { return live_.value(); }

    void pressSome(OpenedStore& live) {
        for (const auto& entry : played_) {
            live.pressKey(entry.first, played_, match::GameTime{random_.between(1, 999)});
        }
        live.gate().commit();
    }

    void noteAnswered(const OpenedStore& live) {
        REQUIRE(live.gate().isOpen());
        if (syncs_) {
            durable_ = played_;
        }
        disk_.afterEach();
    }

    void syncAll() {
        disk_.syncAll();
        durable_ = played_;
    }

    void check() {
        for (const Cut& cut : std::exchange(cuts_, {})) {
            SimulatedDisk::restore(cut.image, afterCut_.path());
            OpenedStore opened{{afterCut_.path()}};
            const TimesByRun found = opened.eventsOf(played_);
            REQUIRE(isStartOf(found, played_));
            losses_ += isStartOf(cut.durable, found) ? 0 : 1;
            roomLosses_ += hasRoomsAndScores(opened, cut.rooms) ? 0 : 1;
            ++tried_;
        }
    }

    game::Random random_;
    bool syncs_;
    Scratch folder_;
    Scratch afterCut_;
    TimesByRun played_;
    TimesByRun durable_;
    /// Those that were answered, which is only once they are on the disk.
    std::vector<std::string> rooms_;
    std::vector<Cut> cuts_;
    int tried_ = 0;
    int losses_ = 0;
    int roomLosses_ = 0;
    SimulatedDisk disk_{folder_.path()};
    std::optional<OpenedStore> live_;
};

TEST_CASE("a power cut at any point loses nothing that was on disk, or with --sync, that was answered") {
    const bool syncsAtFirst = GENERATE(false, true);
    PowerCuts cuts{1, syncsAtFirst};
    cuts.start(syncsAtFirst);
    cuts.play(3);
    cuts.kill();
    cuts.start(false);
    cuts.play(2);
    if (syncsAtFirst) {
        cuts.kill();
        cuts.start(true);
        cuts.play(1);
    }
    cuts.stop();
    CHECK(cuts.tried() > 150);
    CHECK(cuts.losses() == 0);
    CHECK(cuts.roomLosses() == 0);
}

TEST_CASE("a power cut loses nothing while files are rewritten, pruned or cut short") {
    PowerCuts cuts{2, false};
    cuts.start(false);
    cuts.play(1);
    SECTION("the key log, after a long row") {
        cuts.logLongRow();
    }
    SECTION("the release's database, under a size limit") {
        cuts.kill();
        cuts.edit("PRAGMA auto_vacuum = NONE; VACUUM");
        cuts.start(false, 1);
        REQUIRE(databaseOf(cuts.folder()).number("PRAGMA auto_vacuum") == 2);
        const auto before =
            databaseOf(cuts.folder())
                .number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
        // The ballast's pages come last, so they have to be moved.
        cuts.edit(
            "INSERT INTO runs VALUES ('QUIT', zeroblob(600000), 1, 1, '');"
            "INSERT INTO expiring_runs VALUES ('QUIT', 1);"
            "INSERT INTO settings VALUES ('ballast', zeroblob(10000))");
        cuts.prune();
        const std::string database = storage::sqlite::databaseIn(cuts.folder());
        CHECK(std::cmp_less(std::filesystem::file_size(database), before + 15'000));
        CHECK(std::filesystem::file_size(database + "-wal") == 0);
        CHECK(databaseOf(cuts.folder()).number("PRAGMA freelist_count") == 0);
    }
    cuts.stop();
    CHECK(cuts.losses() == 0);
    CHECK(cuts.roomLosses() == 0);
}

TEST_CASE("a power cut does lose keys if the key log is emptied before the commit is on disk") {
    // With some seeds, a disk that ignores syncs also leaves a gap in a run, which `check` refuses.
    PowerCuts cuts{2, false};
    cuts.start(false);
    cuts.play(1);
    cuts.kill();
    cuts.disk().ignoresSyncOfWriteAheadLog = true;
    cuts.start(false);
    cuts.play(1);
    CHECK(cuts.losses() > 0);
    CHECK(cuts.roomLosses() > 0);
}

TEST_CASE("a power cut at any point of a backup leaves it whole or not there, and another can be made") {
    const Scratch folder;
    const Scratch backups;
    const Scratch afterCut;
    SimulatedDisk disk{backups.path()};
    OpenedStore live{{folder.path()}};
    TimesByRun played;
    std::ignore = live.saveRun("RUN");
    live.wait();
    live.pressKey("RUN", played);
    live.wait();

    game::Random random{1};
    std::vector<SimulatedDisk::Image> images;
    disk.afterEach = [&] { images.push_back(disk.afterPowerCut(random)); };
    storage::sqlite::backUp(folder.path(), backups.path() + "/warren.db");
    CHECK(images.back().contains("warren.db"));
    for (const SimulatedDisk::Image& image : images) {
        SimulatedDisk::restore(image, afterCut.path());
        if (!image.contains("warren.db")) {
            storage::sqlite::backUp(folder.path(), afterCut.path() + "/warren.db");
            REQUIRE(std::distance(std::filesystem::directory_iterator{afterCut.path()}, {}) == 1);
        }
        REQUIRE((OpenedStore{{afterCut.path()}}.eventsOf(played) == played));
    }
}

}  // namespace
}  // namespace warren::test
