#include "server/game/generate.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "server/game/check.hpp"
#include "server/game/orbs/format.hpp"
#include "server/game/orbs/rules.hpp"
#include "server/game/playthrough.hpp"
#include "server/game/portals/level_reader.hpp"
#include "server/game/portals/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

using game::Difficulty;

struct PinnedGame {
    std::string_view kind;
    Difficulty difficulty;
    std::uint64_t seed;
    std::uint64_t hash;
};

// Seed 0 is also the reserve for a seed that makes no game. A change to these changes everyone's games.
constexpr std::array<PinnedGame, 12> kPinnedGames{{
    {"orbs", Difficulty::Easy, 0, 0x78b127cebde8d3b5},
    {"orbs", Difficulty::Normal, 0, 0x78d13d29141aebc0},
    {"orbs", Difficulty::Hard, 0, 0x02ed1e7860e37dc4},
    {"orbs", Difficulty::Easy, 1, 0xb036c956661ec85e},
    {"orbs", Difficulty::Easy, 2, 0xf561cb55f48c0d29},
    {"orbs", Difficulty::Normal, ~std::uint64_t{0}, 0x786dbf56645b660c},
    {"portals", Difficulty::Easy, 0, 0x09f67d09784184a6},
    {"portals", Difficulty::Normal, 0, 0x5b3c2bf34b724114},
    {"portals", Difficulty::Hard, 0, 0x006ed1f99ac5d0fd},
    {"portals", Difficulty::Easy, 1, 0xcf9107ccdf72b9f3},
    {"portals", Difficulty::Hard, 2, 0x826686c0c4939b14},
    {"portals", Difficulty::Normal, ~std::uint64_t{0}, 0x2eee9c9dee83297a},
}};

std::uint64_t hashOfFiles(const Files& files) {
    std::uint64_t hash = 0;
    for (const auto& [path, text] : files) {
        for (const char byte : path + text) {
            hash = (hash * 1'000'003) + static_cast<unsigned char>(byte);
        }
    }
    return hash;
}

// Enemies are walls to a player who never has power.
int itemsWithoutPower(const game::orbs::Board& board) {
    int items = 0;
    std::set<Point> seen{board.start};
    for (std::vector<Point> open{board.start}; !open.empty();) {
        const Point from = open.back();
        open.pop_back();
        for (const game::Direction direction : game::kDirections) {
            const Point cell = from + offsetOf(direction);
            const auto index = board.things.find(cell);
            const game::orbs::Things things = index ? board.things[*index].value : game::orbs::Things{};
            if (board.isOpen(cell) && !things.enemy && seen.insert(cell).second) {
                items += things.item ? 1 : 0;
                open.push_back(cell);
            }
        }
    }
    return items;
}

// Plays by the rules, a step at a time, and follows up every item that is as near as the nearest.
bool nearestItemWins(const game::portals::Attempt& attempt, const game::portals::Pose& pose) {
    if (attempt.itemsLeft() == 0) {
        return true;
    }
    using Walkers = std::vector<std::pair<game::portals::Attempt, game::portals::Pose>>;
    std::set<std::pair<int, Point>> seen{{pose.segment, pose.position}};
    Walkers walkers{{attempt, pose}};
    Walkers finders;
    for (int moves = attempt.movesLeft(); moves > 0 && finders.empty(); --moves) {
        for (const auto& [before, from] : std::exchange(walkers, {})) {
            for (const game::Direction direction : game::kDirections) {
                game::portals::Attempt after = before;
                game::portals::Pose to{from.segment, from.position, direction};
                if (after.stepForward(to) && seen.emplace(to.segment, to.position).second) {
                    (after.itemsLeft() < attempt.itemsLeft() ? finders : walkers).emplace_back(after, to);
                }
            }
        }
    }
    return std::ranges::any_of(finders, [](const auto& at) { return nearestItemWins(at.first, at.second); });
}

void checkGeneratedBoard(const std::string& text, Difficulty difficulty) {
    game::Problems problems{game::Severity::Error};
    const auto board = game::orbs::readBoard({"game.txt", text}, problems).value_or(game::orbs::Board{});
    CHECK(board.size.height <= 17);
    CHECK(board.size.width <= 76);
    CHECK(board.heading.difficulty == difficulty);
    CHECK(itemsWithoutPower(board) < board.itemCount);
}

void checkGeneratedLevel(const std::string& text, Difficulty difficulty, long long par) {
    game::Problems problems{game::Severity::Error};
    const auto level = game::portals::readLevel({"level.txt", text}, problems);
    REQUIRE(level);
    CHECK(level->moves > par);
    CHECK(level->moves <= 2 * par);
    if (difficulty != Difficulty::Easy) {
        CHECK_FALSE(nearestItemWins(game::portals::Attempt{*level}, level->start));
    }
}

game::Outcome outcomeOfRoutes(const game::CheckResult& checked) {
    game::Playthrough play{*checked.game};
    for (const game::Solution& solution : checked.solutions) {
        for (const game::Stretch& stretch : solution.route) {
            for (long long i = 0; i < stretch.count; ++i) {
                play.act(stretch.action);
            }
        }
    }
    return play.outcome();
}

}  // namespace

TEST_CASE("a generated game has its pinned bytes, is clean, can be won, and takes thought", "[generate]") {
    const PinnedGame pinned = GENERATE(from_range(kPinnedGames));
    CAPTURE(pinned.kind, nameOf(pinned.difficulty), pinned.seed);
    const game::GeneratedGame made = game::generateGame(pinned.kind, pinned.seed, pinned.difficulty);
    CHECK(hashOfFiles(made.files) == pinned.hash);

    game::SearchBudget budget = game::SearchBudget::ofSteps(1'000'000'000);
    const game::CheckResult checked = game::checkGame("game.txt", budget, game::MemoryFiles{made.files});
    REQUIRE(checked.problems.empty());
    CHECK(totalOf(checked.solutions).verdict == game::Verdict::Optimal);
    CHECK(totalOf(checked.solutions).cost == made.par);
    CHECK(outcomeOfRoutes(checked) == game::Outcome::Won);

    const game::Description& about = checked.game->description();
    CHECK(checked.game->kind().name == pinned.kind);
    CHECK(about.heading.title == made.title);
    CHECK(about.heading.difficulty == pinned.difficulty);
    CHECK(made.title.size() <= 36);

    if (pinned.kind == "orbs") {
        checkGeneratedBoard(made.files.at("game.txt"), pinned.difficulty);
        return;
    }
    Frame frame;
    checked.game->start()->draw(frame, game::Camera::Exact);
    CHECK(frame.grid.window().size.height <= 15);
    CHECK(frame.grid.window().size.width <= 76);
    REQUIRE(checked.solutions.size() == 3);
    for (std::size_t i = 0; i < checked.solutions.size(); ++i) {
        checkGeneratedLevel(made.files.at("level" + std::to_string(i + 1) + ".txt"), pinned.difficulty,
                            checked.solutions[i].cost);
    }
}

TEST_CASE("the test's nearest-item player wins if any way of breaking ties does", "[generate]") {
    const auto wins = [](int moves) {
        game::Problems problems{game::Severity::Error};
        const std::string text = "0\n1 4\nup\nM 3 9\nI 0 1 3\nI 0 1 5\nI 0 1 6\nN " + std::to_string(moves);
        const auto level = game::portals::readLevel({"level.txt", text}, problems);
        return nearestItemWins(game::portals::Attempt{*level}, level->start);
    };
    CHECK(wins(4));
    CHECK_FALSE(wins(3));
}

TEST_CASE("any edit to a generated file shows", "[generate]") {
    for (const auto& [path, text] : game::generateGame("portals", 1, Difficulty::Easy).files) {
        CHECK(game::isAsGenerated(text));
        CHECK_FALSE(game::isAsGenerated("# Mine\n" + text));
        CHECK_FALSE(game::isAsGenerated(text + "I 0 1 1\n"));
        CHECK_FALSE(game::isAsGenerated(text.substr(0, text.size() / 2)));
    }
    CHECK_FALSE(game::isAsGenerated(""));
}

TEST_CASE("an unknown kind or difficulty is not generated", "[generate]") {
    CHECK_THROWS_WITH(game::generateGame("chess", 1, Difficulty::Easy), has("orbs or portals"));
    CHECK_THROWS_AS(game::generateGame("orbs", 1, Difficulty::Tutorial), std::invalid_argument);
    CHECK_THROWS_AS(game::generateGame("orbs", 1, Difficulty::Unrated), std::invalid_argument);
}

}  // namespace warren::test
