#include "common/text.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

std::unique_ptr<game::Draft> draftOf(const std::string& text, Files others = {}) {
    others["game.txt"] = text;
    return game::loadDraft(std::move(others));
}

const game::Tool& toolNamed(const game::Draft& draft, std::string_view name) {
    return *std::ranges::find(draft.tools(), name, &game::Tool::name);
}

std::string whyRefused(const std::function<void()>& change) {
    try {
        change();
    } catch (const Refusal& refusal) {
        return ui::problemOf(refusal);
    }
    return "";
}

std::string operate(game::Draft& draft, std::string_view label, game::Place& cursor,
                    std::string_view answer = "") {
    const std::vector<game::Operation> all = operationsOf(draft, cursor);
    return std::ranges::find(all, label, &game::Operation::label)->apply(draft, cursor, answer);
}

game::Analysis analysisOf(const game::Draft& draft) {
    game::SearchBudget budget = game::SearchBudget::ofSteps(10'000'000);
    return draft.analyse(0, budget);
}

TEST_CASE("the editor writes each bundled game back as the same game, with every comment") {
    const game::Catalogue games =
        game::scanGames(WARREN_GAME_FILES, [](const std::string& why) { FAIL(why); });
    for (const game::NamedGame& entry : games.games()) {
        const std::string path = std::string{WARREN_GAME_FILES} + '/' + entry.name + ".txt";
        const Files files = game::loadDraft(path, game::DiskFiles{})->files();
        INFO(entry.name);
        CHECK(game::loadGame(path.substr(path.rfind('/') + 1), game::MemoryFiles{files})->version() ==
              entry.game->version());
        for (const auto& [name, text] : files) {
            const game::SourceFile old{"", game::DiskFiles{}.read(game::pathBeside(path, name))};
            for (const game::SourceLine& line : old.lines()) {
                CHECK((!line.isComment() || text.find(std::string{line.text} + '\n') != std::string::npos));
            }
        }
    }
}

TEST_CASE("without a title or comments, files have the plain form") {
    CHECK(draftOf("\xef\xbb\xbf"
                  "4  9\r\nh l k j #\r\n# $ 0 0\r\ni 0 1\r\n\r\np 1 1\r\nI 0 1\r\nb 0 3\r\nE 2 2")
              ->files() == Files{{"game.txt", "4 9\nh l k j #\n# $ 0 0\nB 0 3\nE 2 2\nI 0 1\nP 1 1\n"}});
    CHECK(draftOf("9 9\n2\n..\\a b.txt\n../a b.txt\n",
                  {{"../a b.txt", "0\n1 1\nUP\nn 5\nP 0 Left 0 up\nI 0 1 2\nM 3 4"}})
              ->files() == Files{{"game.txt", "9 9\n2\n../a b.txt\n../a b.txt\n"},
                                 {"../a b.txt", "0\n1 1\nup\nM 3 4\nI 0 1 2\nP 0 up 0 left\nN 5\n"}});
}

TEST_CASE("comments stay with their lines through changes") {
    auto board =
        draftOf("# Old\n# why\n3 9\n\no O 0 0\n# the prize\nI 2 8\n\n# guards\nE 1 1\nE 1 2\n# the end\n");
    game::Place cursor;
    board->erase(cursor.at({1, 1}));
    board->place(toolNamed(*board, "item"), cursor.at({0, 4}));
    operate(*board, "Title", cursor, "Néw");
    operate(*board, "Difficulty", cursor, "Hard");
    CHECK(board->files().at("game.txt") ==
          "# Néw\n# Difficulty: hard\n# why\n3 9\n\no O 0 0\n# the prize\nI 2 8\nI 0 4\n\n# guards\nE 1 2\n# "
          "the end\n");

    auto level = draftOf(
        "0\n# by the door\n1 1\nup\n# hall\nM 3 4\n# cell\nM 3 3\n# door\nP 1 left 0 right\nI 1 1 1\n# "
        "tight\nN 2\n");
    cursor = {};
    operate(*level, "Segment's size", cursor, "5x6");
    operate(*level, "Title", cursor, "Top");
    level->setBudget(0, 9);
    CHECK(level->files().at("game.txt") ==
          "# Top\n0\n# by the door\n1 1\nup\n# hall\nM 5 6\n# cell\nM 3 3\n# door\nP 0 right 1 left\nI 1 1 "
          "1\n# tight\nN 9\n");
}

TEST_CASE("a level's comments go where it goes in the list") {
    const std::string level = "0\n1 1\nup\nM 3 4\nI 0 1 2\nN 5\n";
    auto campaign = draftOf("9 9\n3\n# easy\nx\\a.txt\n# hard\nb.txt\nc.txt\n# the end\n",
                            {{"x/a.txt", level}, {"b.txt", level}, {"c.txt", level}});
    game::Place cursor{1, 0, {}};
    operate(*campaign, "Move this level earlier", cursor);
    operate(*campaign, "Add a level", cursor);
    CHECK(campaign->files().at("game.txt") ==
          "9 9\n4\n# hard\nb.txt\ngame_level1.txt\n# easy\nx/a.txt\nc.txt\n# the end\n");
    cursor = {};
    operate(*campaign, "Remove this level", cursor);
    CHECK(campaign->files().at("game.txt") ==
          "9 9\n3\ngame_level1.txt\n# easy\nx/a.txt\nc.txt\n# hard\n# the end\n");
}

TEST_CASE("what cannot be placed says why, and changes nothing") {
    const auto board = draftOf("6 14\n\no O 0 0\nB 1 1\nI 5 9\n");
    const auto level = draftOf("0\n1 1\nup\nM 5 5\nI 0 2 2\nP 0 up 0 down\nN 9\n");
    const Files before = board->files();
    game::Place at;
    const auto placing = [&](game::Draft& draft, std::string_view name, Point cell) {
        return whyRefused([&] { draft.place(toolNamed(draft, name), at.at(cell)); });
    };
    CHECK(placing(*board, "item", {2, 2}) == "A building is in the way.");
    CHECK(placing(*board, "start", {2, 2}) == "A building is in the way.");
    CHECK_THAT(placing(*board, "enemy", {0, 0}), has("The start is there"));
    CHECK_THAT(placing(*board, "building", {3, 8}), has("4 rows and 6 columns"));
    CHECK_THAT(placing(*board, "building", {0, 6}), has("Another building"));
    CHECK_THAT(placing(*board, "building", {2, 8}), has("would cover what is at 5 9"));
    CHECK_THAT(whyRefused([&] { board->erase(at); }), has("needs its start"));
    CHECK_THAT(whyRefused([&] { board->move(at.at({5, 9}), at); }), has("Something is there"));
    CHECK_THAT(whyRefused([&] { board->move(at.at({2, 2}), at.at({0, 0})); }), has("4 rows and 6 columns"));
    CHECK_THAT(whyRefused([&] { operate(*board, "Size", at, "0 9"); }), has("from 1 to 500"));
    CHECK_THAT(whyRefused([&] { operate(*board, "Title", at, "Difficulty: easy"); }), has("not take that"));
    CHECK(board->files() == before);

    CHECK_THAT(placing(*level, "item", {0, 1}), has("That is a wall"));
    CHECK_THAT(whyRefused([&] { level->checkEnd(at.at({2, 1})); }), has("goes in a wall"));
    CHECK_THAT(whyRefused([&] { level->checkEnd(at.at({0, 1})); }), has("has a portal already"));
    CHECK_THAT(whyRefused([&] { level->join(at.at({1, 0}), at.at({2, 0})); }), has("another wall"));
}

TEST_CASE("the analysis has the route, what it never uses, what is shut off, and each seat's start") {
    // The first orb is walked over for nothing.
    const game::Analysis board = analysisOf(*draftOf("1 14\n\no O 0 0\nP 0 1\nP 0 9\nE 0 11\nI 0 13\n"));
    CHECK(board.solution.cost == 13);
    CHECK(board.route.size() == 13);
    CHECK(board.unused == std::vector{game::Place{0, 0, {0, 1}}});
    CHECK(analysisOf(*draftOf("1 5\n\no O 0 0\nI 0 1\nE 0 2\nI 0 4\n")).shutOff ==
          std::vector{game::Place{0, 0, {0, 4}}});

    const game::Analysis arena = analysisOf(*draftOf("1 12\n\no O 0 0\nI 0 9\nI 0 11\nP 0 10\n"));
    REQUIRE(arena.starts.size() == 8);
    CHECK(arena.starts[0].toItem == 9);
    CHECK(arena.starts[7].toItem == 2);
    CHECK(arena.starts[7].toPower == 3);
    CHECK(arena.starts[7].toAllItems == 3);

    // Par is found even where the budget is below it.
    const game::Analysis hall =
        analysisOf(*draftOf("0\n2 3\nright\nM 5 17\nI 0 2 14\nP 0 left 0 right\nP 0 up 0 down\nN 1\n"));
    CHECK(hall.solution.cost == 4);
    CHECK(hall.unusedWords == "1 portal");
    CHECK(hall.unused == std::vector<game::Place>{{0, 0, {0, 8}}, {0, 0, {4, 8}}});
}

TEST_CASE("any changes leave a draft that is read back as itself") {
    for (const std::string& kind : game::editedKinds()) {
        game::Random random{7};
        const auto below = [&random](auto limit) {
            return static_cast<decltype(limit)>(random.between(0, static_cast<int>(limit) - 1));
        };
        game::SharedDraft draft = game::newDraft(kind);
        int changes = 0;
        for (int step = 0; step < 400; ++step) {
            const auto anywhere = [&](std::size_t level) {
                const game::Place map{level, below(draft->areas(level)), {}};
                return map.at({below(draft->area(map).size().height), below(draft->area(map).size().width)});
            };
            game::Place place = anywhere(below(draft->levels()));
            const game::Place other = anywhere(place.level);
            const Files before = draft->files();
            std::unique_ptr<game::Draft> next = draft->clone();
            const std::string why = whyRefused([&] {
                const std::vector<game::Operation> all = operationsOf(*draft, place);
                const game::Tool& tool = draft->tools()[below(draft->tools().size())];
                switch (below(8)) {
                    case 0: next->erase(place); break;
                    case 1: next->move(draft->start(place.level), other); break;
                    case 2: next->move(place, other); break;
                    case 3:
                        all[below(all.size())].apply(*next, place,
                                                     std::array{"7 9", "5 8", "easy", "9"}.at(below(4U)));
                        break;
                    default: tool.joinsTwo ? next->join(place, other) : void(next->place(tool, place));
                }
            });
            REQUIRE(draft->files() == before);
            if (why.empty()) {
                draft = std::move(next);
                REQUIRE(game::encode(game::loadDraft(draft->files())->files()) ==
                        game::encode(draft->files()));
                changes += draft->files() != before ? 1 : 0;
            }
        }
        CHECK(changes > 100);
    }
}

}  // namespace
}  // namespace warren::test
