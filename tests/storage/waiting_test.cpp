#include <fmt/core.h>

#include <algorithm>

#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/simulated_disk.hpp"
#include "tests/support/typed_client.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* kFailEachTransaction =
    "CREATE TRIGGER failing BEFORE INSERT ON journal BEGIN SELECT RAISE(FAIL, 'no space'); END";

TEST_CASE("a key waits only for its own run's changes") {
    const Scratch folder;
    OpenedStore live{{folder.path()}};
    TimesByRun played;
    std::ignore = live.saveRun("OLD");
    live.wait();

    SECTION("while a transaction is slow") {
        const auto saving = live.saveRun("NEW");
        const auto first = live.pressKey("NEW", played);
        live.gate().commit();
        const auto second = live.pressKey("NEW", played);
        const auto other = live.pressKey("OLD", played);
        live.gate().commit();
        CHECK(live.gate().isOpen(other));
        CHECK_FALSE((live.gate().isOpen(saving) || live.gate().isOpen(first) || live.gate().isOpen(second)));
        CHECK((eventsAfterKill(folder.path(), played) == TimesByRun{{"OLD", played["OLD"]}}));

        // One transaction is enough, however many keys came during it.
        live.runtime.runNext(Worker::Lane::Writes);
        CHECK((live.gate().isOpen(second) && live.runtime.jobsOf(Worker::Lane::Writes).empty()));
    }
    SECTION("and for a transaction, if the key log will not take it") {
        std::ignore = live.saveRun("NEW");
        live.gate().commit();
        OpenedStore::Ticket last = 0;
        for (int key = 0; key < 40'000; ++key) {
            last = live.pressKey("NEW", played);
        }
        live.runtime.runNext(Worker::Lane::Writes);
        const auto other = live.pressKey("OLD", played);
        live.gate().commit();
        CHECK_FALSE((live.gate().isOpen(last) || live.gate().isOpen(other)));
        live.runtime.runNext(Worker::Lane::Writes);
        CHECK((live.gate().isOpen(last) && live.gate().isOpen(other)));
    }
    SECTION("while transactions fail for a minute") {
        databaseOf(folder.path()).script(kFailEachTransaction);
        const auto saving = live.saveRun("NEW");
        for (int second = 0; second < 60; ++second) {
            live.wait(1s);
            OpenedStore::Ticket last = 0;
            for (int key = 0; key < 400; ++key) {
                last = live.pressKey("OLD", played);
            }
            live.gate().commit();
            REQUIRE(live.gate().isOpen(last));
        }
        CHECK((live.gate().failure() && !live.gate().isOpen(saving)));
        databaseOf(folder.path()).script("DROP TRIGGER failing");
        CHECK((eventsAfterKill(folder.path(), played) == played));
        live.wait(1s);
        CHECK(live.gate().isOpen());
    }
    CHECK((eventsAfterKill(folder.path(), played) == played));
}

TEST_CASE("however keys, changes, failures and the worker take turns, an open ticket's keys are saved") {
    const Scratch elsewhere;
    const SimulatedDisk neverWaits{elsewhere.path()};
    const Scratch folder;
    OpenedStore live{{folder.path(), storage::sqlite::Tenancy::Sole, GENERATE(false, true)}};
    storage::sqlite::Database other = databaseOf(folder.path());
    game::Random random{3};
    TimesByRun played;
    std::map<std::string, std::vector<OpenedStore::Ticket>> tickets;
    for (int round = 0; round < 400; ++round) {
        const std::string run = "RUN" + std::to_string(random.between(0, 3));
        if (!played.contains(run) || random.oneIn(6)) {
            live.store->runs().save(run, anyRun(), "");
        }
        tickets[run].push_back(live.pressKey(run, played, match::GameTime{random.between(1, 999)}));
        if (random.oneIn(2)) {
            live.gate().commit();
        }
        if (random.oneIn(40)) {
            other.script(kFailEachTransaction);
            live.wait();
            other.script("DROP TRIGGER failing");
        } else if (random.oneIn(5) && !live.runtime.runNext(Worker::Lane::Writes)) {
            live.wait(1s);
        }
        if (!random.oneIn(10)) {
            continue;
        }
        TimesByRun found = eventsAfterKill(folder.path(), played);
        for (const auto& [id, all] : tickets) {
            const auto isOpen = [&](OpenedStore::Ticket ticket) { return live.gate().isOpen(ticket); };
            REQUIRE((std::ranges::is_sorted(all) && std::ranges::is_partitioned(all, isOpen)));
            REQUIRE(std::ssize(found[id]) >= std::ranges::count_if(all, isOpen));
            REQUIRE((std::ranges::mismatch(found[id], played[id]).in1 == found[id].end()));
        }
    }
    live.store.reset();
    CHECK((eventsAfterKill(folder.path(), played) == played));
}

TEST_CASE("a winning key is not saved before its score") {
    FakeServer server;
    TypedClient player{server};
    player.run(app::OpenRoom{"line"});
    player.press("ddd");
    server.store().gate().commit();
    const std::string run = player.visitor().room()->run()->id();
    CHECK(server.store().gate().shutAmong(player.visitor().tickets()) != 0);
    CHECK(eventsAfterKill(server.folder(), {{run, {}}})[run].size() == 2);
}

TEST_CASE("while saving fails") {
    FakeServer server;
    std::optional<TypedClient> player{server};
    player->run(app::OpenRoom{"line"});
    const std::string token = player->visitor().token();
    databaseOf(server.folder()).script(kFailEachTransaction);
    player.reset();
    TypedClient other{server};

    SECTION("lists are still read, and a room that is not saved yet is refused with the cause") {
        TypedClient winner{server};
        winner.run(app::OpenRoom{"line"});
        winner.press("ddd");
        CHECK(other.run<app::Listings>(app::ListRuns{}).empty());
        CHECK(other.refusalOf(app::ListScores{"line"}) == std::nullopt);
        CHECK(other.hasReply());
        CHECK(other.refusalOf(app::Resume{token}) == Reason::StoreFailing);
        CHECK(server.store().gate().shutAmong(other.visitor().tickets()) == 0);
    }
    SECTION("no new game is begun once too much is waiting") {
        for (int i = 0; i < 10'000; ++i) {
            server.store().runs().save("RUN", anyRun(), "");
            std::ignore = server.store().gate().takeTicket();
        }
        CHECK(other.refusalOf(app::OpenRoom{"line"}) == std::nullopt);  // The failure is not known yet.
        CHECK(TypedClient{server}.refusalOf(app::OpenRoom{"line"}) == Reason::StoreFailing);
    }
    databaseOf(server.folder()).script("DROP TRIGGER failing");
    server.wait(1s);
    CHECK(TypedClient{server}.refusalOf(app::Resume{token}) == std::nullopt);
}

/// Notes on which thread it is asked for its files.
class WatchedGame final : public game::Game {
public:
    WatchedGame(const FakeRuntime& runtime, const storage::GamePointer& real)
        : Game{real->kind(), real->description(), real->controls()}, runtime_{&runtime}, real_{real} {}

    [[nodiscard]] std::unique_ptr<game::World> start() const override { return real_->start(); }
    [[nodiscard]] game::Files files() const override {
        threads += runtime_->isOffThread() ? "worker " : "game ";
        return real_->files();
    }

    mutable std::string threads;

private:
    const FakeRuntime* runtime_;
    storage::GamePointer real_;
};

TEST_CASE("a game is hashed and stored on the worker, and not stored to show its scores") {
    FakeServer server;
    const auto game = std::make_shared<WatchedGame>(server.runtime(), anyRun().record.game.game);
    server.restart(game::Catalogue{{{"line", game}}});
    // Whoever makes the catalogue hashes it, which a running server does on the worker.
    CHECK(std::exchange(game->threads, "") == "game ");
    TypedClient player{server};
    CHECK(player.refusalOf(app::ListScores{"line"}) == std::nullopt);
    CHECK(databaseOf(server.folder()).number("SELECT count(*) FROM games") == 0);
    player.run(app::OpenRoom{"line"});
    player.press("ddd");
    server.wait();
    CHECK(game->threads == "worker worker ");
}

TEST_CASE("many wins at once share their lookups, and each is ranked as if alone") {
    const Scratch folder;
    OpenedStore live{{folder.path()}};
    const storage::GamePointer game = anyRun().record.game.game;
    game::Random random{4};
    const auto anyScore = [&](int name, const std::string& run) {
        return storage::Score{fmt::format("name{}", name), random.between(1, 5),
                              match::GameTime{random.between(1, 5)}, run + std::to_string(name)};
    };
    std::map<std::string, storage::Score> table;
    for (int name = 0; name < 60; ++name) {
        const storage::Score score = anyScore(name, "OLD");
        live.store->scores().add(game, table[score.name] = score);
    }
    live.wait();

    int answers = 0;
    for (int name = 45; name < 75; ++name) {
        const storage::Score score = anyScore(name, "NEW");
        const auto meritOf = [](const storage::Score& any) { return std::pair{any.moves, any.time}; };
        const bool isBest = !table.contains(score.name) || meritOf(score) < meritOf(table[score.name]);
        const auto best = meritOf(isBest ? score : table[score.name]);
        const match::Rank expected{1 + std::ranges::count_if(table,
                                                             [&](const auto& entry) {
                                                                 return entry.first != score.name &&
                                                                        meritOf(entry.second) <= best;
                                                             }),
                                   name < 60 ? 60 : 61, isBest};
        live.store->scores().rank(game, score, {{}, [&answers, expected](Result<match::Rank> result) {
                                                    const match::Rank rank = result.take();
                                                    CHECK(rank.place == expected.place);
                                                    CHECK((rank.among == expected.among &&
                                                           rank.isNamesBest == expected.isNamesBest));
                                                    ++answers;
                                                }});
    }
    CHECK(live.runtime.jobsOf(Worker::Lane::Lookups).size() == 1);
    live.runtime.runNext(Worker::Lane::Lookups);
    live.runtime.runNext(Worker::Lane::Lookups);
    CHECK(answers == 30);
}

}  // namespace
}  // namespace warren::test
