#include <algorithm>
#include <filesystem>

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

/// Plays on a store, and after each thing that it does to its files, opens what a power cut might leave.
class PowerCuts {
public:
    PowerCuts(std::uint64_t seed, bool syncs) : random_{seed}, syncs_{syncs} {
        disk_.afterEach = [this] { cuts_.push_back({disk_.afterPowerCut(random_), durable_}); };
    }

    [[nodiscard]] SimulatedDisk& disk() { return disk_; }
    [[nodiscard]] int tried() const { return tried_; }
    [[nodiscard]] int losses() const { return losses_; }

    void start(bool syncs) {
        syncs_ = syncs;
        live_.emplace(storage::sqlite::StoreOptions{folder_.path(), storage::sqlite::Tenancy::Sole, syncs});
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

    /// Keys go on while a run is being saved, and now and then the system writes everything out.
    void play(int transactions) {
        OpenedStore& live = live_.value();  // NOLINT(bugprone-unchecked-optional-access): it throws.
        for (; transactions > 0; --transactions) {
            const std::string run = "RUN" + std::to_string(random_.between(0, 2));
            std::ignore = live.saveRun(run);
            live.pressKey(run, played_);
            pressSome(live);
            pressSome(live);
            live.wait();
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
    };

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
            disk_.afterEach();
        }
    }

    void syncAll() {
        disk_.syncAll();
        durable_ = played_;
    }

    void check() {
        for (const Cut& cut : std::exchange(cuts_, {})) {
            SimulatedDisk::restore(cut.image, afterCut_.path());
            const TimesByRun found = OpenedStore{{afterCut_.path()}}.eventsOf(played_);
            REQUIRE(isStartOf(found, played_));
            losses_ += isStartOf(cut.durable, found) ? 0 : 1;
            ++tried_;
        }
    }

    game::Random random_;
    bool syncs_;
    Scratch folder_;
    Scratch afterCut_;
    TimesByRun played_;
    TimesByRun durable_;
    std::vector<Cut> cuts_;
    int tried_ = 0;
    int losses_ = 0;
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
}

TEST_CASE("a power cut does lose keys if the key log is emptied before the commit is on disk") {
    PowerCuts cuts{1, false};
    cuts.start(false);
    cuts.play(1);
    cuts.kill();
    cuts.disk().ignoresSyncOfWriteAheadLog = true;
    cuts.start(false);
    cuts.play(1);
    CHECK(cuts.losses() > 0);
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
