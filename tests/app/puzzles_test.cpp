#include "server/app/ladder.hpp"
#include "server/game/generate.hpp"
#include "server/game/load.hpp"
#include "server/ui/wording/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/solo_play.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// Someone who knows the best route of whatever they are given.
struct Puzzler {
    std::string operator()(const std::string& lines) { return converse(*server, client, lines); }

    [[nodiscard]] const game::NamedGame& game() { return client.endpoint().visitor().room()->namedGame(); }

    std::string win(const std::string& command) {
        (*this)(command);
        return (*this)(bestKeysOf(*game().game));
    }

    FakeServer* server;
    TextClient client{*server};
};

TEST_CASE("the daily puzzle keeps a streak, and ends with a line that gives nothing away") {
    FakeServer server;
    const std::string login = "login " + claimName(server, "ada") + '\n';
    CHECK_THAT(Puzzler{&server}.win(login + "daily"),
               has("\nTo paste to friends: Warren 2030-01-01: solved at par, 1-day streak\n"));
    server.wait(24h);
    server.restart(smallCatalogue());
    CHECK_THAT(Puzzler{&server}(login + "daily\nq"),
               has("Warren 2030-01-02: not solved yet, 1-day streak\n"));
    CHECK_THAT(Puzzler{&server}.win(login + "daily\n/hint"),
               has("Warren 2030-01-02: solved with help, 2-day streak\n"));
    server.wait(24h);
    CHECK_THAT(Puzzler{&server}(login + "progress"), has("not solved today; streak 2, longest 2."));
    server.wait(24h);
    CHECK_THAT(Puzzler{&server}.win(login + "play daily-2030-01-02"),
               has("Warren 2030-01-02: solved at par\n"));
    CHECK_THAT(Puzzler{&server}(login + "progress"), has("streak 0, longest 2."));
    CHECK_THAT(Puzzler{&server}.win(login + "daily"), has("1-day streak"));
}

TEST_CASE("reviewing today's puzzle counts as a hint for later runs, and others cannot review the run") {
    FakeServer server;
    Puzzler ada{&server};
    const std::string first = ada.win("claim ada\ndaily");
    CHECK_THAT(first, has("That is 1st of 1."));
    CHECK_THAT(answerTo(server, "review " + wordAfter(first, "From tomorrow: replay "), "elsewhere"),
               has("stay hidden until tomorrow"));
    CHECK_THAT(ada("review"), has("ranks no more runs of yours") && has("exactly par"));
    CHECK_THAT(ada.win("daily"), has("Unranked, after a hint") && has("solved with help"));
    CHECK_THAT(ada("top daily"), has("ada"));
}

TEST_CASE("each server has a daily puzzle of its own") {
    FakeServer one;
    FakeServer other;
    Puzzler here{&one};
    Puzzler there{&other};
    here("daily");
    there("daily");
    CHECK(here.game().game->version() != there.game().game->version());
}

TEST_CASE("a date's puzzle in local play, and a ladder puzzle's name, give the same game on every machine") {
    FakeRuntime runtime;
    const std::unique_ptr<storage::Store> store = storage::makeNullStore();
    app::App local{{&runtime.alarms(), &runtime, store.get(), ui::summaryOf, runtime.calendar()},
                   smallCatalogue(),
                   {.isOnline = false}};
    const auto versionOf = [&](const std::string& name) {
        app::Visitor visitor{local, {}};
        visitor.run(app::OpenRoom{name});
        runtime.wait();
        return visitor.room()->game().version().substr(0, 12);
    };
    CHECK(versionOf("daily") == "500e07750153");
    CHECK(versionOf("ladder-7-ACEFHJ") == "4e9ad4da0b72");
    CHECK(versionOf("LADDER-19-k3mx9a") == "cd11253bfd3f");
}

TEST_CASE("the ladder") {
    FakeServer server;
    const std::string login = "login " + claimName(server, "ada") + '\n';
    auto climber = std::make_unique<Puzzler>(&server);
    Puzzler& ada = *climber;
    CHECK_THAT(ada.win(login + "ladder"), has("up to rung 3!"));

    SECTION("stays after help or no move, goes down after a struggle, and remembers the rung") {
        CHECK_THAT(ada.win("play ladder\n/hint"), has("You stay on rung 3."));
        CHECK_THAT(ada("ladder\nq"), has("You stay on rung 3."));
        ada("ladder");
        CHECK_THAT(ada.game().name, StartsWith("ladder-3-"));
        const std::string best = bestKeysOf(*ada.game().game);
        CHECK_THAT(ada(best.substr(0, best.size() - 1) + 'q'), has("Down to rung 2"));
        climber.reset();
        server.restart(smallCatalogue());
        CHECK_THAT(Puzzler{&server}(login + "progress"), has("Ladder: rung 2, highest 3."));
    }
    SECTION("counts leaving as giving up") {
        ada("ladder");
        const std::string best = bestKeysOf(*ada.game().game);
        CHECK_THAT(ada(best.substr(0, best.size() - 1) + "\n/leave\nprogress"), has("Ladder: rung 2,"));
    }
    SECTION("gives a friend the same puzzle by its name, which moves nobody, or against a ghost") {
        ada("ladder");
        const game::NamedGame puzzle = ada.game();
        const std::string best = bestKeysOf(*puzzle.game);
        server.wait(90s);
        const std::string run = wordAfter(ada(best), "warren connect example.org:7420 --ghost ");
        CHECK_THAT(ada.win("play " + puzzle.name), !has("rung"));

        Puzzler friendly{&server};
        friendly("ghost " + run);
        CHECK(friendly.game().game->version() == puzzle.game->version());
        server.wait(9s + (best.size() * 100ms));
        CHECK_THAT(friendly.client.read(), has("ghost1 finished 1st"));
    }
    SECTION("keeps an account's higher rung when a guest logs in") {
        Puzzler guest{&server};
        CHECK_THAT(guest("ladder\nq\n" + login + "progress"), has("Ladder: rung 3"));
    }
    SECTION("has no puzzle under a name that is not one") {
        CHECK_THAT(
            ada("play ladder-0-ACEFHJ\nplay ladder-10000-ACEFHJ\nplay ladder-1-ACE\nplay ladder-1-simple"),
            !has("Items remaining"));
        CHECK_THAT(ada("ghost orbs/medow"), has("There is no game called"));
    }
}

TEST_CASE("a ladder puzzle's ending moves its player by how near par it was") {
    const std::shared_ptr<const game::Game> road = gameOf("2 21\n\nA B 0 0\nI 0 20\nE 1 0\n");
    const auto climb = [&road](const std::string& keys) {
        match::SoloMatch solo{*road};
        for (const char key : keys) {
            solo.apply({{}, match::Event::Kind::Act, 0, road->controls().actionOf(keyOf(key))});
        }
        return app::climbAfter(solo, 20);
    };
    for (const auto& [over, rungs] : {std::pair{0U, 2}, {1U, 1}, {4U, 1}, {5U, 0}, {10U, 0}, {11U, -1}}) {
        CHECK(climb(std::string(over, 'w') + std::string(20, 'd')) == rungs);
    }
    CHECK(climb("s") == -1);
}

TEST_CASE("higher rungs have longer puzzles, each with a proven par") {
    const auto totalPar = [](int rung) {
        long long total = 0;
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            const game::GeneratedGame made = game::generateRung(rung, seed);
            game::SearchBudget budget = game::SearchBudget::ofSteps(2'000'000'000);
            const game::Solution best = totalOf(solveGame(*game::loadFiles(made.files), budget));
            REQUIRE((best.verdict == game::Verdict::Optimal && best.cost == made.par));
            total += made.par;
        }
        return total;
    };
    CHECK(totalPar(1) < totalPar(9));
    CHECK(totalPar(9) < totalPar(9999));
}

}  // namespace
}  // namespace warren::test
