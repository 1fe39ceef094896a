#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

std::string imported(const std::string& picture) {
    try {
        return game::importPicture("p.txt", picture)->files().begin()->second;
    } catch (const game::LoadError& error) {
        return error.what();
    }
}

TEST_CASE("a picture is read however it was typed or pasted") {
    const std::string picture = GENERATE(
        as<std::string>{}, "*******\n*o   X*\n*     *\n* $  **\n*******\n", "o   X\n\n $  *",
        "# My first board\no+  X\n +\n $  *", "\n\no   X  \r\n\r\n $  * \r\n\r\n",
        "Score: 0\nItems remaining: 1\n*******\n*o   X*\n**\n* $  **\n*******\nEnter input: ",
        "Enter input: Score: 0\nItems remaining: 1\nO...x\n.....\n.$..*\nEnter input: ",
        "My board\n```\n\t*******\n\t*o   X*\n\t*  *\n\t* $  **\n\t*******\n```\n",
        "*******\n*o   X\n*\n* $  *\n*******", "*******\n\n*o   X*\n\n*     *\n\n* $  **\n",
        "\xef\xbb\xbfo\xc2\xa0\xc2\xa0 X\r\r $  *\r",
        "      0\n      01234\n     *******\n   0 *o   X*\n   1 *     *\n   2 * $  **\n     *******\n");
    CHECK(imported(picture) == "3 5\n\no O 0 0\nE 0 4\nI 2 1\nP 2 4\n");
}

TEST_CASE("stars are orbs where they are no border, and even spaces are floor") {
    CHECK_THAT(imported("o $\n***\n* X\n"), StartsWith("3 3\n") && has("P 1 2\nP 2 0\n"));
    CHECK_THAT(imported("*****\n*o $*\n*****\n*  X*\n*****\n"), StartsWith("3 3\n") && has("P 1 2\n"));
    CHECK(imported("    \no$  \n    \n") == "3 4\n\no O 1 0\nI 1 1\n");
}

TEST_CASE("each bundled board's first frame is read as that board, overlapping buildings too") {
    const game::Catalogue games =
        game::scanGames(WARREN_GAME_FILES, [](const std::string& why) { FAIL(why); });
    std::vector boards{gameOf("9 20\n\no O 0 0\nI 8 0\nB 1 1\nB 2 4\nB 0 8\nB 4 2\nB 2 10\nB 3 9\n")};
    for (const game::NamedGame& entry : games.games()) {
        if (entry.game->kind().importPicture != nullptr) {
            boards.push_back(entry.game);
        }
    }
    REQUIRE(boards.size() > 10);
    for (const auto& board : boards) {
        const std::string frame = Play{board}.text();
        CHECK(Play{gameOf(imported(frame))}.text() == frame);
    }
}

TEST_CASE("what cannot be read in a picture is named, with its row and column in the file") {
    CHECK_THAT(imported("Score: 0\n*****\n*o é$*\n*****\n"),
               StartsWith("p.txt:3: error: found 'é' in row 3, column 4,"));
    CHECK_THAT(imported("o $\n  o"), has("a second start in row 2, column 3"));
    CHECK_THAT(imported("+--+\n|o$|\n+--+\n"), has("'|' in row 2, column 1") && has("a border of *"));
    CHECK_THAT(imported("o\t$"), has("a tab in row 1, column 2"));
    CHECK_THAT(imported("o$\n ------\n ------\n --&&--\n"), has("a part of a building in row 2, column 2"));
    CHECK_THAT(imported("*****\n*o $*\n X  *\n*****\n"), has("no border in row 3, column 1"));
    CHECK_THAT(imported("o$" + std::string(499, '.')), has("one column too many in row 1, column 501"));
    CHECK_THAT(imported("o" + std::string(500, '\n') + '$'), has("one row too many in row 501"));
    CHECK_THAT(imported("$"), has("expected a start"));
    CHECK_THAT(imported("o"), has("expected at least one item"));
    CHECK_THAT(imported(""), has("expected a start"));
    CHECK_THAT(imported("***\n***\n"), has("expected a start"));
    CHECK_THAT(imported(std::string(600, '*') + '\n' + std::string(600, '*')), has("expected a start"));
}

}  // namespace
}  // namespace warren::test
