#include <fmt/core.h>

#include <utility>

#include "server/game/orbs/format.hpp"
#include "server/game/orbs/rules.hpp"
#include "server/game/orbs/solve/cases.hpp"
#include "server/game/portals/level_reader.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/random.hpp"
#include "server/game/solve/tour.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/small_games.hpp"

namespace warren::test {
namespace {

using game::Outcome;
using game::Verdict;

constexpr unsigned kSolverSeeds = 6;
constexpr long long kPlenty = 2'000'000'000;

/// The route must win with its last action, and cost what it says.
void checkRoute(game::Playthrough world, const game::Solution& solution) {
    const long long before = world.state().moves;
    for (const game::Stretch& stretch : solution.route) {
        for (long long i = 0; i < stretch.count; ++i) {
            if (world.outcome() != Outcome::Playing) {
                FAIL("the route goes on after the end");
            }
            world.act(stretch.action);
        }
    }
    REQUIRE(world.outcome() == Outcome::Won);
    REQUIRE(world.state().moves - before == solution.cost);
}

void checkAgainst(const game::Playthrough& world, std::optional<long long> fewest) {
    game::SearchBudget budget = game::SearchBudget::ofSteps(kPlenty);
    const game::Solution solution = world.search()(budget);
    REQUIRE(solution.verdict == (fewest ? Verdict::Optimal : Verdict::Unwinnable));
    if (fewest) {
        REQUIRE(solution.cost == *fewest);
        checkRoute(world.clone(), solution);
    }
}

std::string scattered(game::Random& random, const std::string& tag, int count, int side) {
    std::string text;
    for (; count > 0; --count) {
        text += fmt::format("{} {} {}\n", tag, random.between(2, side - 8), random.between(2, side - 8));
    }
    return text;
}

TEST_CASE("the orbs solver agrees with brute force, from the start and from mid-game") {
    game::Random random{GENERATE(range(1U, 1U + kSolverSeeds))};
    for (int round = 0; round < 50; ++round) {
        const std::string text = smallBoard(random);
        game::Problems problems{game::Severity::Error};
        const auto board = game::orbs::readBoard({"", text}, problems);
        if (!board) {
            continue;
        }
        Play play{gameOf(text)};
        game::orbs::Field field{*board};
        game::orbs::Player player{.position = board->start};
        std::string steps;
        for (int count = random.oneIn(2) ? 0 : 8; count > 0 && play.outcome() == Outcome::Playing; --count) {
            const game::Direction direction = random.pick(game::kDirections);
            field.move(player, direction);
            play.world().act(game::actionOf(direction));
            steps.append(nameOf(direction)).append(" ");
        }
        CAPTURE(text, steps);
        if (play.outcome() == Outcome::Playing) {
            checkAgainst(play.world(), fewestKeys(field, player));
        }
    }
}

TEST_CASE("the orbs solver agrees with brute force on tangles, however many enemies there are to track") {
    game::Random random{GENERATE(range(1U, 1U + kSolverSeeds))};
    // Behind a wall of buildings, where it changes nothing but the number of enemies in an orb's reach.
    std::string crowd = "B 0 3\nB 4 3\nP 3 13\nP 4 17\n";
    for (int cell = 0; cell < 96; ++cell) {
        crowd += fmt::format("E {} {}\n", cell / 12, 9 + (cell % 12));
    }
    for (int round = 0; round < 10; ++round) {
        std::string things;
        for (const auto& [tag, count] : {std::pair{"A B", 1}, {"I", 3}, {"P", 2}, {"E", 16}}) {
            for (int i = 0; i < count; ++i) {
                things += fmt::format("{} {} {}\n", tag, random.between(0, 7), random.between(0, 2));
            }
        }
        CAPTURE(things);
        game::Problems problems{game::Severity::Error};
        if (const auto board = game::orbs::readBoard({"", "8 3\n\n" + things}, problems)) {
            const auto fewest = fewestKeys(game::orbs::Field{*board}, {.position = board->start});
            checkAgainst(Play{gameOf("8 3\n\n" + things)}.world(), fewest);
            checkAgainst(Play{gameOf(fmt::format("8 21\n\n{}{}", things, crowd))}.world(), fewest);
        }
    }
}

TEST_CASE("a search for each way to spend an orb agrees with brute force") {
    game::Random random{GENERATE(range(1U, 1U + kSolverSeeds))};
    for (int round = 0; round < 40; ++round) {
        std::string text = "3 10\n\n";
        for (const auto& [tag, count] : {std::pair{"A B", 1}, {"I", 4}, {"P", 1 + (round % 2)}, {"E", 9}}) {
            for (int i = 0; i < count; ++i) {
                text += fmt::format("{} {} {}\n", tag, random.between(0, 2), random.between(0, 9));
            }
        }
        CAPTURE(text);
        game::Problems problems{game::Severity::Error};
        if (const auto board = game::orbs::readBoard({"", text}, problems)) {
            constexpr int kLimit = 999;
            const game::orbs::Field field{*board};
            game::SearchBudget budget = game::SearchBudget::ofSteps(kPlenty);
            const game::orbs::Maze maze = game::orbs::Maze::of(field, budget).value_or(game::orbs::Maze{});
            const auto [walk, bound] =
                findShortestByCases(maze, maze.spotOf(board->start), 0, kLimit, budget);
            CHECK(bound == fewestKeys(field, {.position = board->start}).value_or(kLimit));
            CHECK(bound == (walk ? std::ssize(*walk) : kLimit));
        }
    }
}

TEST_CASE("an orb that opens either of two corners, among 28 items, still has a proven par") {
    const std::string market = game::DiskFiles{}.read(WARREN_GAME_FILES "/arenas/market.txt");
    checkAgainst(Play{gameOf(market + "P 5 1\n")}.world(), 187);
}

TEST_CASE("the portals solver agrees with brute force") {
    game::Random random{GENERATE(range(1U, 1U + kSolverSeeds))};
    for (int round = 0; round < 50; ++round) {
        const std::string text = smallLevel(random);
        CAPTURE(text);
        game::Problems problems{game::Severity::Error};
        if (const auto level = game::portals::readLevel({"", text}, problems)) {
            checkAgainst(Play{gameOf(text)}.world(),
                         fewestMoves(game::portals::Attempt{*level}, level->start));
        }
    }
}

TEST_CASE("a tour is proven best exactly where no order is shorter") {
    game::Random random{GENERATE(range(1U, 1U + kSolverSeeds))};
    constexpr std::size_t kStops = 11;
    game::Distances distances{kStops};
    for (std::size_t i = 0; i <= kStops; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            distances.set(i, j, random.between(1, 1000));
        }
    }
    // The shortest way through each set of stops, by the place where it starts.
    std::vector<std::array<long long, kStops + 1>> shortest(1U << kStops);
    for (std::size_t left = 1; left < shortest.size(); ++left) {
        shortest[left].fill(kPlenty);
        for (std::size_t pair = 0; pair < kStops * (kStops + 1); ++pair) {
            const std::size_t from = pair / kStops;
            const std::size_t to = pair % kStops;
            if ((left >> to) % 2 == 1) {
                shortest[left].at(from) =
                    std::min(shortest[left].at(from),
                             distances(from, to + 1) + shortest[left ^ (1U << to)].at(to + 1));
            }
        }
    }
    game::SearchBudget budget = game::SearchBudget::ofSteps(kPlenty);
    const game::Tour tour = findTour(distances, budget);
    CHECK(tour.length == shortest.back().front());
    CHECK(tour.lowerBound == tour.length);
}

TEST_CASE("an orb that is in the way is spent, wanted or not") {
    const std::string board = "1 12\n\nA B 0 1\nI 0 11\nE 0 10\nP 0 3\n";
    checkAgainst(Play{gameOf(board)}.world(), std::nullopt);
    checkAgainst(Play{gameOf(board + "P 0 4\n")}.world(), 10);
}

TEST_CASE("a huge map costs the solver what its file does") {
    game::SearchBudget budget = game::SearchBudget::ofSteps(100'000);
    const auto game =
        gameOf("0\n1 1\nup\nM 10000 10000\nM 10000 10000\nB 0 1 2\nI 1 9998 9998\nP 0 up 1 left\nN 99999\n");
    const game::Solution solution = solveGame(*game, budget).at(0);
    CHECK(solution.verdict == Verdict::Optimal);
    CHECK(solution.cost == (4998 + 8) + 1 + (4999 + 9997));
    checkRoute(game::Playthrough{*game}, solution);
}

TEST_CASE("however little budget it has, the solver claims only what is true") {
    game::Random random{3};
    const std::string text =
        GENERATE(false, true)
            ? "0\n1 1\nup\nM 40 40\nN 9999\n" + scattered(random, "I 0", 18, 40)
            : "30 30\n\nA B 0 0\nP 26 29\nE 28 29\nE 29 28\nI 29 29\n" + scattered(random, "I", 9, 30);
    const auto game = gameOf(text);
    game::SearchBudget plenty = game::SearchBudget::ofSteps(kPlenty);
    const game::Solution best = solveGame(*game, plenty).at(0);
    REQUIRE(best.verdict == Verdict::Optimal);
    for (long long steps = 1; steps < 20'000'000; steps *= 2) {
        game::SearchBudget budget = game::SearchBudget::ofSteps(steps);
        const game::Solution solution = solveGame(*game, budget).at(0);
        CHECK(solution.verdict != Verdict::Unwinnable);
        CHECK(solution.lowerBound <= best.cost);
        CHECK((solution.verdict != Verdict::Optimal || solution.cost == best.cost));
        if (solution.wins()) {
            checkRoute(game::Playthrough{*game}, solution);
        }
    }
}

TEST_CASE("with many items there is a winning route, and a bound") {
    game::Random random{5};
    const int items = GENERATE(100, 1500);
    const std::string text =
        GENERATE(false, true)
            ? "0\n1 1\nup\nM 70 70\nN 99999\n" + scattered(random, "I 0", items, 70)
            : "70 70\n\nA B 0 0\nP 66 69\nE 68 69\nE 69 68\nI 69 69\n" + scattered(random, "I", items, 70);
    const auto game = gameOf(text);
    game::SearchBudget budget = game::SearchBudget::ofSteps(20'000'000);
    const game::Solution solution = solveGame(*game, budget).at(0);
    checkRoute(game::Playthrough{*game}, solution);
    CHECK(solution.lowerBound <= solution.cost);
    CHECK(solution.lowerBound * 2 > solution.cost);
}

}  // namespace
}  // namespace warren::test
