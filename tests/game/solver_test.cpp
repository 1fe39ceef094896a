#include <fmt/core.h>

#include <deque>
#include <set>
#include <utility>

#include "server/game/orbs/format.hpp"
#include "server/game/orbs/rules.hpp"
#include "server/game/portals/level_reader.hpp"
#include "server/game/portals/rules.hpp"
#include "server/game/random.hpp"
#include "server/game/solve/tour.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace warren::test {
namespace {

using game::Outcome;
using game::Verdict;

constexpr unsigned kSolverSeeds = 6;
constexpr long long kPlenty = 2'000'000'000;

std::string smallBoard(game::Random& random) {
    const Size size{random.between(1, 6), random.between(4, 12)};
    const auto cell = [&] {
        return fmt::format("{} {}\n", random.between(0, size.height - 1), random.between(0, size.width - 1));
    };
    std::string text = fmt::format("{} {}\n\nA B ", size.height, size.width) + cell();
    if (size.height >= 4 && size.width >= 8 && !random.oneIn(3)) {
        text +=
            fmt::format("B {} {}\n", random.between(0, size.height - 4), random.between(0, size.width - 6));
    }
    // Columns of enemies make the orbs matter.
    for (int columns = random.between(0, 2); columns > 0; --columns) {
        const int x = random.between(0, size.width - 1);
        for (int y = 0; y < size.height; ++y) {
            text += fmt::format("E {} {}\n", y, x);
        }
    }
    for (const auto& [tag, least, most] : {std::tuple{"I ", 1, 4}, {"P ", 0, 3}, {"E ", 0, 5}}) {
        for (int count = random.between(least, most); count > 0; --count) {
            text += tag + cell();
        }
    }
    return text;
}

std::string smallLevel(game::Random& random) {
    std::vector<Size> sizes(static_cast<std::size_t>(random.between(1, 3)));
    std::string text;
    std::vector<std::string> walls;
    for (Size& size : sizes) {
        const auto id = &size - sizes.data();
        size = random.oneIn(6) ? Size{3, 3} : Size{random.between(3, 12), random.between(3, 16)};
        text += fmt::format("M {} {}\n", size.height, size.width);
        for (int count = random.between(0, 2); count > 0 && size.height >= 6 && size.width >= 8; --count) {
            text += fmt::format("B {} {} {}\n", id, random.between(1, size.height - 5),
                                random.between(1, size.width - 7));
        }
        for (const char* side : {"up", "down", "left", "right"}) {
            walls.insert(walls.begin() + random.between(0, static_cast<int>(walls.size())),
                         fmt::format("{} {}", id, side));
        }
    }
    for (std::size_t i = 0; i < walls.size(); i += 2) {
        text += random.oneIn(3) ? "" : fmt::format("P {} {}\n", walls[i], walls[i + 1]);
    }
    const auto place = [&](char between) {
        const auto id = static_cast<std::size_t>(random.between(0, static_cast<int>(sizes.size()) - 1));
        return fmt::format("{}{}{} {}\n", id, between, random.between(1, sizes[id].height - 2),
                           random.between(1, sizes[id].width - 2));
    };
    for (int count = random.between(1, 5); count > 0; --count) {
        text += "I " + place(' ');
    }
    return place('\n') + "up\n" + text + fmt::format("N {}\n", random.between(5, 45));
}

// The brute-force searches try every key by the games' own rules, and share nothing with the solvers.

std::optional<long long> fewestKeys(const game::orbs::Field& field, const game::orbs::Player& player) {
    std::deque<std::tuple<game::orbs::Field, game::orbs::Player, long long>> queue{{field, player, 0}};
    std::set<std::tuple<Point, int, std::uint64_t>> seen;
    for (; !queue.empty(); queue.pop_front()) {
        for (const game::Direction direction : game::kDirections) {
            auto [nextField, nextPlayer, keys] = queue.front();
            nextField.move(nextPlayer, direction);
            if (nextField.itemsLeft() == 0) {
                return keys + 1;
            }
            std::uint64_t cleared = 0;
            for (std::size_t i = 0; i < field.board().things.size(); ++i) {
                cleared = (cleared * 2) + (nextField.isCleared(i) ? 1 : 0);
            }
            if (!nextPlayer.dead && seen.emplace(nextPlayer.position, nextPlayer.power, cleared).second) {
                queue.emplace_back(nextField, nextPlayer, keys + 1);
            }
        }
    }
    return std::nullopt;
}

std::optional<long long> fewestMoves(const game::portals::Level& level) {
    std::deque<std::pair<game::portals::Attempt, game::portals::Pose>> queue{
        {game::portals::Attempt{level}, level.start}};
    std::set<std::tuple<int, Point, std::uint64_t>> seen;
    for (; !queue.empty() && queue.front().first.movesLeft() > 0; queue.pop_front()) {
        for (const game::Direction direction : game::kDirections) {
            auto [attempt, pose] = queue.front();
            pose.facing = direction;
            const bool moved = attempt.stepForward(pose);
            if (attempt.itemsLeft() == 0) {
                return level.moves - attempt.movesLeft();
            }
            std::uint64_t taken = 0;
            for (std::size_t id = 0; std::cmp_less(id, level.itemCount); ++id) {
                taken = (taken * 2) + (attempt.isTaken({id}) ? 1 : 0);
            }
            if (moved && seen.emplace(pose.segment, pose.position, taken).second) {
                queue.emplace_back(attempt, pose);
            }
        }
    }
    return std::nullopt;
}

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
            play.world().act(game::orbs::actionOf(direction));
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

TEST_CASE("the portals solver agrees with brute force") {
    game::Random random{GENERATE(range(1U, 1U + kSolverSeeds))};
    for (int round = 0; round < 50; ++round) {
        const std::string text = smallLevel(random);
        CAPTURE(text);
        game::Problems problems{game::Severity::Error};
        if (const auto level = game::portals::readLevel({"", text}, problems)) {
            checkAgainst(Play{gameOf(text)}.world(), fewestMoves(*level));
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
