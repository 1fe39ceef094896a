#include "server/game/catalogue.hpp"

#include "server/ui/wording/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

TEST_CASE("a game is found by its whole name, or by its last part where that is unique") {
    const auto any = gameOf("1 2\n\nA B 0 0\nI 0 1\n");
    const game::Catalogue catalogue{
        {{"a/one", any}, {"b/one", any}, {"b/Two", any}, {"c/three", any}, {"three", any}}};
    CHECK(catalogue.find("b/one").name == "b/one");
    CHECK(catalogue.find("two").name == "b/Two");
    CHECK(catalogue.find("three").name == "three");

    const auto problemWith = [&](std::string_view name) {
        try {
            return catalogue.find(name).name;
        } catch (const Refusal& refusal) {
            return ui::problemOf(refusal);
        }
    };
    CHECK_THAT(problemWith("one"), has("a/one or b/one"));
    CHECK(problemWith("../a/one") == "There is no game called '../a/one'.");
}

TEST_CASE("every bundled game loads, and level files are not listed") {
    const game::Catalogue catalogue =
        game::scanGames(WARREN_GAME_FILES, [](const std::string& why) { FAIL(why); });
    CHECK(catalogue.find("demo_game1").game->kind().name == "portals");
    CHECK_THROWS_AS(catalogue.find("demo_level1"), Refusal);
}

}  // namespace
}  // namespace warren::test
