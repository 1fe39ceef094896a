#include "server/game/check.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

using Report = std::vector<std::string>;

Report reportOn(const std::string& text, Files files = {}) {
    files["game.txt"] = text;
    game::SearchBudget budget = game::SearchBudget::ofSteps(100'000'000);
    Report report;
    for (const game::Problem& problem :
         game::checkGame("game.txt", budget, game::MemoryFiles{files}).problems) {
        report.push_back(describe(problem) + " | " + problem.excerpt);
    }
    return report;
}

std::string chartOf(const std::string& text) {
    std::string chart;
    const auto game = gameOf(text);
    game->kind().chart(*game, [&](std::string_view part) { chart += part; });
    return chart;
}

TEST_CASE("a check finds every problem of every file, in order, with its line") {
    const Report report =
        reportOn("9 9\n3\na\nlost\na\n", {{"a", "0\n1 1\nup\nI 0 9 1\nI 0 1 2\nI 0 1 2\nM 4 4\nX\n"}});
    REQUIRE(report.size() == 5);
    CHECK_THAT(report[0], StartsWith("a:4: error: found '9'") && EndsWith(" | I 0 9 1"));
    CHECK(report[1] == "a:6: warning: this item repeats the one on line 5, and counts once | I 0 1 2");
    CHECK_THAT(report[2], StartsWith("a:8: error: found the unknown tag 'X'"));
    CHECK(report[3] == "a:8: error: found the end of the file, expected the moves allowed: N moves | ");
    CHECK_THAT(report[4], StartsWith("game.txt:4: error: found 'lost'"));
}

TEST_CASE("one wrong size does not make the other lines wrong") {
    CHECK(reportOn("x 9\n\nA B 5 5\nI 8 8\n").size() == 1);
    CHECK(reportOn("0\n5 5\nup\nM 9 x\nI 0 7 7\nN 9\n").size() == 1);
}

TEST_CASE("repeated and overlapping buildings are warnings") {
    CHECK(reportOn("9 20\n\nA B 8 0\nI 8 1\nB 0 0\nB 3 5\nB 0 0\nB 0 11\n") ==
          Report{"game.txt:6: warning: this building overlaps the one on line 5 | B 3 5",
                 "game.txt:7: warning: this building repeats the one on line 5, and counts once | B 0 0"});
}

TEST_CASE("a difficulty that is not taken is a warning") {
    const std::string board = "1 2\n\nA B 0 0\nI 0 1\n";
    for (const std::string comment :
         {"# Difficulty: medium", "# difficulty:", "# Difficulty: easy!", "# Dificulty: easy",
          "# Difficulty easy", "# Difficulty = hard", "# Difficulty : hard", "# Difficulty - hard"}) {
        CAPTURE(comment);
        const std::string line = comment + '\n';
        const Report expected{
            "game.txt:1: warning: this comment rates nothing: write 'Difficulty:' and tutorial, "
            "easy, normal or hard | " +
            comment};
        CHECK(reportOn(line + board) == expected);
        CHECK(reportOn(line + "0\n1 1\nup\nM 4 4\nI 0 1 2\nN 9\n") == expected);
        CHECK(reportOn(line + "9 9\n1\na\n", {{"a", "0\n1 1\nup\nM 4 4\nI 0 1 2\nN 9\n"}}) == expected);
        CHECK(gameOf(line + board)->description().heading.difficulty == game::Difficulty::Unrated);
    }
    CHECK(reportOn("# Difficulty: easy\n" + board + "# Difficulty: hard\n") ==
          Report{"game.txt:6: warning: this difficulty replaces the one on line 1 | # Difficulty: hard"});
    CHECK(reportOn("# Difficulty rises here\n##DIFFICULTY:Hard\n# Difficulty: hard\n" + board).empty());
}

TEST_CASE("what cannot be reached or won is a warning, on the line to blame") {
    const std::string unreachable = ": warning: this item cannot be reached, so the level cannot be won | ";
    CHECK(reportOn("1 4\n\nA B 0 0\nI 0 1\nE 0 2\nI 0 3\n") == Report{"game.txt:6" + unreachable + "I 0 3"});
    CHECK(reportOn("0\n1 1\nup\nM 4 4\nM 4 4\nI 1 1 1\nN 9\n") ==
          Report{"game.txt:6" + unreachable + "I 1 1 1"});
    CHECK(reportOn("9 9\n2\na\na\n", {{"a", "0\n1 1\nup\nM 3 9\nI 0 1 7\nN 5\n"}}) ==
          Report{"a:6: warning: this level cannot be won: it needs 6 moves, and allows 5 | N 5"});
    CHECK_THAT(reportOn("1 11\n\nA B 0 4\nP 0 5\nE 0 1\nE 0 9\nI 0 0\nI 0 10\n").at(0),
               has("this board cannot be won"));
}

TEST_CASE("a chart shows every segment, its coordinates and where its portals lead") {
    CHECK_THAT(chartOf("0\n1 1\nup\nM 3 12\nM 3 3\nI 1 1 1\nP 0 right 1 up\nN 20\n"),
               has("Segment 0, 3 by 12\n"
                   "     0         10\n"
                   "     012345678901\n"
                   "   0 ============\n"
                   "   1 |^         @\n"
                   "   2 ============\n"
                   "  @ right (1 11) -> segment 1 up, landing on 1 1\n") &&
                   has("   0 =@=\n   1 |$|\n"));
    CHECK_THAT(chartOf("1 3\n\nA B 0 0\nI 0 2\n"), has("      012 \n     *****\n   0 *A $*\n"));
    CHECK_THAT(chartOf("0\n1 1\nup\nM 9999 9999\nI 0 7 8\nN 20\n"), has("not drawn") && has("item at 7 8"));
}

TEST_CASE("every bundled game is clean, titled, fits 80 by 24 and can be won") {
    const game::Catalogue catalogue =
        game::scanGames(WARREN_GAME_FILES, [](const std::string& why) { FAIL(why); });
    CHECK(catalogue.games().size() > 15);
    CHECK(catalogue.games().front().game->description().heading.difficulty == game::Difficulty::Tutorial);
    for (const game::NamedGame& entry : catalogue.games()) {
        CAPTURE(entry.name);
        game::SearchBudget budget = game::SearchBudget::ofSteps(2'000'000'000);
        const game::CheckResult result = game::checkGame(WARREN_GAME_FILES "/" + entry.name + ".txt", budget);
        CHECK(result.problems.empty());
        CHECK(totalOf(result.solutions).verdict == game::Verdict::Optimal);
        Play play{entry.game};
        for (const game::Solution& level : result.solutions) {
            for (game::Route route = level.route; !route.empty();) {
                play.world().act(takeFirst(route));
            }
        }
        CHECK(play.outcome() == game::Outcome::Won);
        if (entry.name != "demo_game1") {
            CHECK_FALSE(entry.game->description().heading.title.empty());
            CHECK(std::ranges::count(play.text(), '\n') <= 22);
            CHECK(play.row(0).size() <= 78);
        }
    }
}

}  // namespace
}  // namespace warren::test
