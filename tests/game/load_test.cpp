#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

using namespace std::string_literals;

constexpr const char* kCleanBoard = "6 8\nh l k j x\nA B 5 0\nB 0 1\nE 5 3\nI 0 7\nP 5 1\n";
constexpr const char* kCleanLevel =
    "1\n1 2\nleft\nM 7 9\nM 4 5\nB 0 1 1\nI 0 5 5\nI 1 2 2\nP 0 down 1 left\nN 9\n";

std::string replaced(std::string_view text, char from, std::string_view to) {
    std::string result;
    for (const char character : text) {
        result += character == from ? to : std::string_view{&character, 1};
    }
    return result;
}

std::string asUtf16(std::string_view ascii, bool bigEndian) {
    std::string bytes = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char character : ascii) {
        bytes += bigEndian ? "\0"s + character : character + "\0"s;
    }
    return bytes;
}

std::vector<std::string> savedForms(const std::string& text) {
    return {
        replaced(text, '\n', "\r\n"),
        replaced(text, '\n', "\r"),
        "\xEF\xBB\xBF" + text,
        asUtf16(replaced(text, '\n', "\r\n"), false),
        asUtf16(text, true),
        text.substr(0, text.size() - 1),
        replaced(text, ' ', "\t"),
        replaced(text, ' ', "   "),
        replaced(text, ' ', "\xC2\xA0"),
        replaced(text, ' ', "\xA0"),
        replaced(text, '\n', " \t\n "),
        "\n" + replaced(text, '\n', "\n\n"),
        "# A title\n#\n" + text + "# A remark\n",
    };
}

std::string firstErrorOf(const std::string& text, const Files& others = {}) {
    try {
        gameOf(text, others);
    } catch (const game::LoadError& error) {
        return error.what();
    }
    return "no error";
}

std::string repeated(const std::string& line, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += line;
    }
    return text;
}

TEST_CASE("the forms that people save read the same as a clean file") {
    const std::string clean = GENERATE(as<std::string>{}, kCleanBoard, kCleanLevel, "5 9\n1\nlevel.txt\n");
    const Files level{{"level.txt", kCleanLevel}};
    for (const std::string& form : savedForms(clean)) {
        CAPTURE(form);
        CHECK(Play{gameOf(form, level)}.text() == Play{gameOf(clean, level)}.text());
    }
}

TEST_CASE("tags and directions come in any case, and tagged lines in any order") {
    CHECK(Play{gameOf(
                   "1\n1 2\nLEFT\nn 9\np 0 Down 1 left\ni 1 2 2\nm 7 9\n# Remark\nI 0 5 5\nb 0 1 1\nM 4 5\n")}
              .text() == Play{gameOf(kCleanLevel)}.text());
}

TEST_CASE("a blank key line means the usual keys, however the file was saved") {
    for (const std::string& form : savedForms("1 2\n\n# B 0 0\nI 0 1\n")) {
        CAPTURE(form);
        Play play{gameOf(form)};
        CHECK(play.row(0) == "#$");
        play.keys("d");
        CHECK(play.outcome() == game::Outcome::Won);
    }
}

TEST_CASE("a level's path may hold spaces, backslashes and ..") {
    CHECK(gameOf("5 5\n2\nmy levels\\one.txt\nx/../two\n",
                 {{"my levels/one.txt", kCleanLevel}, {"two", kCleanLevel}})
              ->description()
              .size == "2 levels");
}

TEST_CASE("the first comment is the title, and stays text") {
    CHECK(gameOf("## Caf\xC3\xA9 \x1b[2J\n# Second\n"s + kCleanBoard)->description().heading.title ==
          "Café ?[2J");
    CHECK(gameOf(kCleanBoard + "#Late\n"s)->description().heading.title == "Late");
    CHECK(gameOf("1 2\n# d w s q\nA B 0 0\nI 0 1\n")->description().heading.title.empty());
}

TEST_CASE("an error names the line, what was found and what was expected") {
    const std::string board = kCleanBoard;
    const std::string level = kCleanLevel;
    const auto [text, error] = GENERATE_COPY(table<std::string, std::string>({
        {"", "1: error: found an empty file, expected a height and a width"},
        {"Dear diary\n", "1: error: found 'Dear diary', expected a height and a width"},
        {"0 8\n\nA B 0 0\nI 0 1\n",
         "1: error: found '0', expected the board's height: a number from 1 to 500"},
        {"5 501\n\nA B 0 0\nI 0 1\n",
         "1: error: found '501', expected the board's width: a number from 1 to 500"},
        {"1 2\nA B 0 0\nI 0 1\n",
         "2: error: found the icons and the start, expected five keys, or an empty line"},
        {"1 2\na d w s\nA B 0 0\nI 0 1\n", "2: error: found the end of the line, expected the key for quit"},
        {"1 2\na d w a q\nA B 0 0\nI 0 1\n", "2: error: found the key 'a' for both left and down"},
        {"1 2\n\né B 0 0\nI 0 1\n", "3: error: found 'é', expected the icon: one printable ASCII character"},
        {"1 2\n\nA B 0 0 0\nI 0 1\n", "3: error: found the surplus field '0', expected the end of the line"},
        {"1 2\n\nA B 0 0\nE 0 1\n", "4: error: found the end of the file, expected at least one item"},
        {"1 2\n\nA B 0 0\nI 0 1\nB 0 0\n",
         "5: error: found 1 by 2 free cells, expected room for the building"},
        {board + "I 1\n", "8: error: found the end of the line, expected the item's x: a number from 0 to 7"},
        {board + "E 1.5 1\n", "8: error: found '1.5', expected the enemy's y"},
        {board + "P -1 1\n", "8: error: found '-1', expected the orb's y: a number from 0 to 5"},
        {board + "P 99999999999 1\n", "8: error: found '99999999999', expected the orb's y"},
        {board + "B 3 0\n", "8: error: found '3', expected the building's y: a number from 0 to 2"},
        {board + "B 2 0\n", "3: error: found the start inside the building of line 8, expected a free cell"},
        {board + "Z\x1b 1 1\n", "8: error: found the unknown tag 'Z?', expected one of B, E, I, P"},
        {level + "I 2 1 1\n", "11: error: found '2', expected a segment's id: a number from 0 to 1"},
        {level + "I 1 0 1\n", "11: error: found '0', expected the item's y: a number from 1 to 2"},
        {level + "M 10001 5\n",
         "11: error: found '10001', expected the segment's height: a number from 3 to 10000"},
        {level + "P 0 up 1 left\n", "11: error: found two portals on the left wall of segment 1"},
        {level + "P 0 up 0 up\n", "11: error: found two portals on the up wall of segment 0"},
        {level + "P 0 top 1 up\n", "11: error: found 'top', expected a wall: left, right, up or down"},
        {level + "N 3\n", "11: error: found a second N line, expected only the one on line 10"},
        {"0\n1 1\nup\nM 3 4\nI 0 1 2\n", "5: error: found the end of the file, expected the moves allowed"},
        {"0\n1 1\nup\nM 3 4\nN 2\n", "5: error: found the end of the file, expected at least one item"},
        {"0\n1 1\nup\nI 0 1 2\nN 2\n",
         "5: error: found the end of the file, expected at least one map segment"},
        {"0\n1 1\nM 3 4\nI 0 1 2\nN 2\n", "3: error: found a tagged line, expected the way the player faces"},
        {"0\n0 1\nup\nM 3 4\nI 0 1 2\nN 2\n",
         "2: error: found '0', expected the start's y, which can only be 1"},
        {"0\n1 1\nup\nM 9 9\nB 0 1 1\nI 0 7 7\nN 2\n",
         "2: error: found the start inside the building of line 5"},
        {"5 5\n1\nlost.txt\n",
         "3: error: found 'lost.txt', which cannot be read (No such file or directory)"},
        {"5 5\n2\nlevel.txt\n", "3: error: found the end of the file, expected the path of level 2 of 2"},
        {"5 5\n1\nlevel.txt\nlevel.txt\n", "4: error: found the surplus line 'level.txt'"},
        {"5 5\n1001\nlevel.txt\n",
         "2: error: found '1001', expected the number of levels: a number from 1 to 1000"},
        {"5 5\n1\ngame.txt\n", "1: error: found '5', expected a segment's id"},
    }));
    CHECK_THAT(firstErrorOf(text, {{"level.txt", kCleanLevel}}), StartsWith("game.txt:" + error));
}

TEST_CASE("an error in a level names the level's file") {
    CHECK_THAT(firstErrorOf("5 5\n1\nsub/level.txt\n", {{"sub/level.txt", kCleanLevel + "Q\n"s}}),
               StartsWith("sub/level.txt:11: error: "));
}

TEST_CASE("a limit that is passed is named") {
    CHECK_THAT(firstErrorOf(kCleanBoard + std::string(game::kLargestFile, '\n')), has("at most 4 MB a file"));
    CHECK_THAT(firstErrorOf(kCleanLevel + repeated("M 3 3\n", 99'999)), has("more than 100000 segments"));
    CHECK_THAT(firstErrorOf(kCleanLevel + repeated("I 1 1 1\n", 99'999)), has("more than 100000 items"));
    Files levels;
    for (const char* name : {"a", "b", "c", "d", "e"}) {
        levels[name] = kCleanLevel + std::string(7 * game::kMegabyte / 2, ' ');
    }
    CHECK_THAT(firstErrorOf("5 5\n5\na\nb\nc\nd\ne\n", levels), has("at most 16 MB a game"));
}

TEST_CASE("a level that is listed many times counts once towards the limit") {
    const Files level{{"a", kCleanLevel + std::string(game::kMegabyte, ' ')}};
    CHECK(gameOf("5 5\n1000\n" + repeated("a\n./a\n", 500), level)->description().size == "1000 levels");
}

TEST_CASE("a damaged file loads and plays, or gets an error with a line") {
    game::Random random{GENERATE(1U, 2U)};
    int loaded = 0;
    for (int round = 0; round < 1000; ++round) {
        std::string text = random.pick(std::array{kCleanBoard, kCleanLevel, "5 9\n1\nlevel.txt\n"});
        for (int edits = random.between(1, 3); edits > 0; --edits) {
            text.replace(static_cast<std::size_t>(random.between(0, static_cast<int>(text.size()))),
                         static_cast<std::size_t>(random.between(0, 2)), 1,
                         random.pick("0129 \n\r-#MBIPN\xff"));
        }
        CAPTURE(text);
        const game::LoadResult result = readText(text, {{"level.txt", kCleanLevel}});
        if (!result.game) {
            REQUIRE(result.problems.at(0).line > 0);
            continue;
        }
        ++loaded;
        Play play{result.game};
        for (int key = 0; key < 20 && play.outcome() == game::Outcome::Playing; ++key) {
            play.world().act(static_cast<game::Action>(random.between(0, 4)));
            REQUIRE_THAT(play.text(), has("Items remaining: "));
        }
    }
    CHECK(loaded > 10);
}

}  // namespace
}  // namespace warren::test
