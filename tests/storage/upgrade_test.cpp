#include <filesystem>
#include <regex>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/opened_store.hpp"
#include "tests/support/simulated_disk.hpp"
#include "tests/support/table.hpp"
#include "tests/support/visits.hpp"

namespace warren::test {
namespace {

using namespace std::chrono_literals;

/// A stopped server's folder in format 1, with scores under two pairs of look-alikes.
struct Format1Folder {
    Format1Folder() {
        winLine(server, "tomas", "wddd", 2s);
        winLine(server, "twin", "ddd", 2s);
        winLine(server, "Émile", "wwddd", 2s);
        winLine(server, "small", "wwwddd", 2s);
        winLine(server, "quick", "xxxxxxxddd", 900ms);
        answerTo(server, "host line coop\nstart\nddd\nleave\nplay demo");
        results = adminAnswerTo(server, "results");
        server.stop();
        downgradeToFormat1(server.folder());
        databaseOf(server.folder())
            .script(
                "UPDATE scores SET name = 't\u043Emas' WHERE name = 'twin'; UPDATE scores SET name = 'émile' "
                "WHERE name = 'small';"
                "PRAGMA wal_checkpoint(TRUNCATE)");
    }

    FakeServer server;
    std::string results;
};

TEST_CASE_METHOD(Format1Folder, "an upgrade from format 1") {
    SECTION("keeps every name, and moves a script's win to its own list") {
        server.restart(smallCatalogue());
        CHECK_THAT(answerTo(server, "top line"),
                   Catch::Matchers::Matches(
                       "Scores.*\n +1st +t\u043Emas .*\n +2nd +tomas .*\n +3rd +Émile .*\n +4th +émile .*\n"
                       "Scripts and bots\n +1st +quick +3 keys.*\nwarren> "));
        CHECK_THAT(winLine(server, "tomas", "ddd", 1s), StartsWith("That is 1st of 4."));
        CHECK_THAT(adminAnswerTo(server, "forget t\u043Emas"), has("1 score") && has("are kept: tomas"));
        CHECK_THAT(answerTo(server, "top line"), has("1st   tomas") && !has("t\u043Emas"));
    }
    SECTION("makes a name's scores its progress") {
        server.restart(smallCatalogue());
        CHECK_THAT(answerTo(server, "claim tomas\nprogress"), has("line   won, best 4 keys, par 3"));
    }
    SECTION("gives old runs the results that they would have had") {
        server.restart(smallCatalogue());
        CHECK(adminAnswerTo(server, "results") ==
              std::regex_replace(results, std::regex{R"((:\d\d,[^,]+,)[^,]+)"}, "$1"));
    }
    SECTION("gives out no guest's name that is stored") {
        server.restart(smallCatalogue());
        CHECK_THAT(TextClient{server}.greeting(), has("Welcome, guest7."));
    }
    SECTION("keeps a run that cannot be played through, and its score") {
        databaseOf(server.folder())
            .script("UPDATE events SET bytes = x'ffff'; DELETE FROM runs WHERE summary LIKE '%quick%'");
        server.restart(smallCatalogue());
        CHECK_THAT(answerTo(server, "top line"), has("tomas") && has("quick"));
        CHECK_THAT(adminAnswerTo(server, "results"), has("solo,1,\"tomas\",,,,,\n"));
    }
    SECTION("is done whole or not at all, wherever the power is cut") {
        game::Random random{1};
        std::vector<SimulatedDisk::Image> images;
        {
            SimulatedDisk disk{server.folder()};
            disk.syncAll();
            disk.afterEach = [&] {
                images.push_back(disk.afterKill());
                images.push_back(disk.afterPowerCut(random));
            };
            std::ignore = OpenedStore{{server.folder()}};
        }
        std::set<long long> formats;
        for (const SimulatedDisk::Image& image : images) {
            SimulatedDisk::restore(image, server.folder());
            formats.insert(databaseOf(server.folder()).number("PRAGMA user_version"));
            std::ignore = OpenedStore{{server.folder()}};
            REQUIRE(databaseOf(server.folder())
                        .column("SELECT count(*) FROM scores UNION ALL SELECT count(*) FROM results") ==
                    std::vector<std::string>{"5", "6"});
        }
        CHECK(formats == std::set{1LL, 5LL});
    }
}

}  // namespace
}  // namespace warren::test
