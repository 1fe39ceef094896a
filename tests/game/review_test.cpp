#include <fmt/core.h>

#include "server/game/load.hpp"
#include "server/game/orbs/format.hpp"
#include "server/game/portals/level_reader.hpp"
#include "server/game/review/reviewer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/small_games.hpp"

namespace warren::test {
namespace {

using game::Action;
using game::Finding;
using Fewest = std::optional<long long>;

constexpr long long kStepsToProve = 2'000'000'000;

struct Wander {
    std::shared_ptr<const game::Game> game;
    std::vector<Action> keys;
    game::Outcome outcome = game::Outcome::Playing;
    /// By brute force: the fewest moves left at the start, and after each move.
    std::vector<Fewest> left;
    /// The same, after any keys.
    std::function<Fewest(const std::vector<Action>&)> leftAfter;
};

// Mostly the solver's next key, and now and then any. `fewestAfter` is the brute force.
Wander wander(const std::string& text, game::Random& random,
              const std::function<Fewest(const std::vector<Action>&)>& fewestAfter) {
    constexpr std::size_t kMostKeys = 45;
    Wander run{gameOf(text), {}, {}, {fewestAfter({})}, fewestAfter};
    game::Playthrough play{*run.game};
    while (play.outcome() == game::Outcome::Playing && run.keys.size() < kMostKeys) {
        game::SearchBudget budget = game::SearchBudget::ofSteps(kStepsToProve);
        const game::Route route = random.oneIn(4) ? game::Route{} : play.search()(budget).route;
        run.keys.push_back(route.empty() ? game::actionOf(random.pick(game::kDirections))
                                         : route.front().action);
        play.act(run.keys.back());
        if (play.state().moves == std::ssize(run.left)) {
            run.left.push_back(fewestAfter(run.keys));
        }
    }
    run.outcome = play.outcome();
    return run;
}

std::optional<Wander> wanderOnBoard(game::Random& random) {
    const std::string text = smallBoard(random);
    game::Problems problems{game::Severity::Error};
    const std::optional<game::orbs::Board> read = game::orbs::readBoard({"", text}, problems);
    // Brute force at every move is slow on the larger ones.
    if (!read || read->size.area() > 30) {
        return std::nullopt;
    }
    return wander(text, random, [board = *read](const std::vector<Action>& keys) -> Fewest {
        game::orbs::Field field{board};
        game::orbs::Player player{.position = board.start};
        for (const Action key : keys) {
            field.move(player, directionOf(key));
        }
        if (player.dead) {
            return std::nullopt;
        }
        return field.itemsLeft() == 0 ? 0 : fewestKeys(field, player);
    });
}

std::optional<Wander> wanderInLevel(game::Random& random) {
    const std::string text = smallLevel(random);
    game::Problems problems{game::Severity::Error};
    const std::shared_ptr<const game::portals::Level> level = game::portals::readLevel({"", text}, problems);
    if (!level) {
        return std::nullopt;
    }
    return wander(
        text, random,
        [campaign = game::portals::Campaign{{}, {level}}](const std::vector<Action>& keys) -> Fewest {
            game::portals::Journey journey{campaign};
            game::portals::Pose pose = campaign.levels.front()->start;
            for (const Action key : keys) {
                journey.act(pose, key);
            }
            return journey.outcome() == game::Outcome::Won ? 0 : fewestMoves(journey.attempt(), pose);
        });
}

game::Review reviewWithin(const std::shared_ptr<const game::Game>& game, const std::vector<Action>& keys,
                          long long steps = kStepsToProve, int mostPositions = 10'000) {
    game::Reviewer reviewer{game, keys};
    for (; !reviewer.isDone() && mostPositions > 0; --mostPositions) {
        game::SearchBudget budget = game::SearchBudget::ofSteps(steps);
        reviewer.step(budget);
    }
    return reviewer.review();
}

// Each claim must be true, and each move that lost ground must have one, or be among the unknown. Returns how
// many are exact.
std::size_t checkClaims(const Wander& run, const game::Review& review) {
    using enum Finding::Kind;
    std::vector<bool> isCovered(run.left.size());
    std::size_t exact = 0;
    for (const Finding& finding : review.findings) {
        CAPTURE(finding.move, finding.kind);
        const auto first = static_cast<std::size_t>(finding.move);
        const auto last = static_cast<std::size_t>(finding.lastMove);
        const Fewest before = run.left.at(first - 1);
        const Fewest after = run.left.at(last);
        const Fewest cost =
            before && after ? Fewest{*after - *before + finding.lastMove - finding.move + 1} : std::nullopt;
        std::fill(isCovered.begin() + finding.move, isCovered.begin() + finding.lastMove + 1, true);
        exact += finding.kind == Cost || finding.kind == Fatal || finding.kind == HopelessLevel ? 1 : 0;
        switch (finding.kind) {
            case Cost: REQUIRE(cost == finding.cost); break;
            case CostAtLeast:
            case Unknown: REQUIRE(cost.value_or(finding.cost) >= finding.cost); break;
            case Fatal: REQUIRE((before && !after)); break;
            case NoWinAfter:
            case HopelessLevel: REQUIRE_FALSE(after); break;
        }
    }
    for (std::size_t move = 1; move < run.left.size(); ++move) {
        CAPTURE(move);
        REQUIRE(
            (isCovered[move] || !run.left[move - 1] || run.left[move] == run.left[move - 1].value_or(0) - 1));
    }
    return exact;
}

// The step that a finding calls best must lose nothing, and go the way that it says.
void checkAdvice(const Wander& run, const Finding& finding) {
    std::vector<Action> keys{run.keys.begin(),
                             run.keys.begin() + static_cast<std::ptrdiff_t>(finding.keysBefore)};
    game::Playthrough play{*run.game};
    for (const Action key : keys) {
        play.act(key);
    }
    REQUIRE(play.state().moves == finding.move - 1);
    if (play.state().player.facing) {
        while (play.state().player.facing != finding.better.direction) {
            play.act(keys.emplace_back(Action::Right));
        }
        keys.push_back(Action::Up);
    } else {
        keys.push_back(actionOf(finding.better.direction));
    }
    REQUIRE(finding.better.isBest);
    REQUIRE(run.leftAfter(keys) == run.left.at(static_cast<std::size_t>(finding.move) - 1).value_or(0) - 1);
}

TEST_CASE("a review agrees with brute force, and a win's costs add up to its moves over par") {
    const auto make = GENERATE(wanderOnBoard, wanderInLevel);
    game::Random random{7};
    int winsOverPar = 0;
    int fatalMoves = 0;
    for (int round = 0; round < 250; ++round) {
        const std::optional<Wander> run = make(random);
        if (!run) {
            continue;
        }
        CAPTURE(round);
        const game::Review review = reviewWithin(run->game, run->keys);
        REQUIRE(checkClaims(*run, review) == review.findings.size());
        REQUIRE(review.par == run->left.front());
        long long sum = 0;
        for (const Finding& finding : review.findings) {
            sum += finding.cost;
            fatalMoves += finding.kind == Finding::Kind::Fatal ? 1 : 0;
            if (finding.kind != Finding::Kind::HopelessLevel) {
                checkAdvice(*run, finding);
            }
        }
        if (run->outcome == game::Outcome::Won) {
            REQUIRE(sum == review.moves - review.par.value_or(-1));
            winsOverPar += sum > 0 ? 1 : 0;
        }
        // Cut short, it knows less and claims nothing false.
        checkClaims(*run, reviewWithin(run->game, run->keys, kStepsToProve, random.between(0, 4)));
    }
    CHECK(winsOverPar >= 5);
    CHECK(fatalMoves >= 2);
}

TEST_CASE("a solver that is short of time makes a review say at least, or unknown") {
    const std::shared_ptr<const game::Game> market = game::loadGame(WARREN_GAME_FILES "/arenas/market.txt");
    game::Playthrough play{*market};
    game::SearchBudget plenty = game::SearchBudget::ofSteps(kStepsToProve);
    Wander run{market, {}, game::Outcome::Won, {}, nullptr};
    // A step back, and on again, now and then. None is under power, where it would change what can be eaten.
    for (game::Route route = play.search()(plenty).route; !route.empty();) {
        play.act(run.keys.emplace_back(takeFirst(route)));
        if (const Action last = run.keys.back();
            run.keys.size() % 45 == 0 && !route.empty() && !play.state().player.powered) {
            play.act(run.keys.emplace_back(actionOf(opposite(directionOf(last)))));
            play.act(run.keys.emplace_back(last));
        }
    }
    const game::Review proven = reviewWithin(market, run.keys);
    REQUIRE(proven.par == 199);
    run.left = {proven.par};
    for (long long move = 1; move <= proven.moves; ++move) {
        const auto found = std::ranges::find(proven.findings, move, &Finding::move);
        run.left.emplace_back(run.left.back().value_or(0) - 1 +
                              (found != proven.findings.end() ? found->cost : 0));
    }
    REQUIRE(run.left.back() == 0);

    const game::Review hurried = reviewWithin(market, run.keys, 60'000, 40);
    CHECK(checkClaims(run, hurried) < hurried.findings.size());
    CHECK_FALSE(hurried.par);
}

TEST_CASE(
    "the search for a position that is known to have a win agrees with the usual one, with many items") {
    game::Random random{3};
    int compared = 0;
    for (int round = 0; round < 12; ++round) {
        std::string text = "6 12\n\nA B 0 0\n";
        for (const auto& [tag, count] : {std::pair{"I", 17}, {"P", 2}, {"E", 10}}) {
            for (int i = 0; i < count; ++i) {
                text += fmt::format("{} {} {}\n", tag, random.between(0, 5), random.between(1, 11));
            }
        }
        CAPTURE(text);
        const std::shared_ptr<const game::Game> board = gameOf(text);
        const game::Solver& solver = requireSolver(*board);
        game::SearchBudget budget = game::SearchBudget::ofSteps(kStepsToProve);
        if (const game::Solution usual = solver.fromHere(*board->start(), budget); usual.wins()) {
            const game::Solution quick =
                solver.fromWinnable(*board->start(), usual.cost + random.between(0, 9), budget);
            REQUIRE(quick.verdict == game::Verdict::Optimal);
            REQUIRE(quick.cost == usual.cost);
            ++compared;
        }
    }
    CHECK(compared >= 4);
}

}  // namespace
}  // namespace warren::test
