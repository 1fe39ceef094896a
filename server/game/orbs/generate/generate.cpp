#include "server/game/orbs/generate/generate.hpp"

#include "server/game/orbs/format.hpp"
#include "server/game/orbs/generate/furnish.hpp"
#include "server/game/orbs/generate/terrain.hpp"
#include "server/game/orbs/solve/solve.hpp"

namespace warren::game::orbs {
namespace {

constexpr int kMostDrafts = 40;
constexpr long long kStepsForAllDrafts = 50'000'000;
// The last key of an orb's power is already unprotected.
constexpr int kLongestReach = kFullPower - 1;

struct Recipe {
    /// The least; a board may be a little wider.
    Size size;
    Furnishing furnishing;
};

constexpr std::array<Recipe, 3> kRecipes{{
    {{9, 32}, {.reach = 3, .scarce = false, .items = 4}},
    {{13, 42}, {.reach = kLongestReach - 1, .scarce = false, .items = 6}},
    {{15, 48}, {.reach = kLongestReach, .scarce = true, .items = 8}},
}};

// From the file's text, so that what is proven is what is written.
Solution solveText(const std::string& text, SearchBudget& budget) {
    Problems problems{Severity::Error};
    const std::optional<Board> board = readBoard({std::string{kEntryFile}, text}, problems);
    return board ? solveBoard(Field{*board}, {board->start}, budget) : Solution{};
}

// Every room has an item and is walled in by enemies, so no board can be won without power. An orb may
// yet lie in the way to another, and be spent too soon: the solver finds those drafts.
std::optional<GeneratedGame> generateFrom(const Recipe& recipe, Random& random, Difficulty difficulty) {
    SearchBudget budget = SearchBudget::ofSteps(kStepsForAllDrafts);
    for (int draft = 0; draft < kMostDrafts; ++draft) {
        const Terrain terrain = random.pick(kTerrains);
        Sketch sketch{{recipe.size.height, recipe.size.width + random.between(0, 8)}};
        terrain.draw(sketch, random);
        decorate(sketch, random);
        if (!furnish(sketch, recipe.furnishing, random)) {
            continue;
        }
        const Heading heading{inventTitle(random, terrain.noun), difficulty};
        const std::string text = headingText(heading) + sketch.text();
        SearchBudget share = budget.share(8);
        if (const Solution solution = solveText(text, share); solution.verdict == Verdict::Optimal) {
            return GeneratedGame{heading.title, {{std::string{kEntryFile}, text}}, solution.cost};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<GeneratedGame> generateBoard(Random& random, Difficulty difficulty) {
    return generateFrom(forDifficulty(kRecipes, difficulty), random, difficulty);
}

std::optional<GeneratedGame> generateBoardForRung(Random& random, int rung) {
    const Difficulty difficulty = difficultyOfRung(rung);
    const Recipe recipe{{forRung(9, 15, rung), forRung(24, 48, rung)},
                        {.reach = std::min(forRung(3, 8, rung), kLongestReach),
                         .scarce = difficulty == Difficulty::Hard,
                         .items = forRung(3, 10, rung)}};
    return generateFrom(recipe, random, difficulty);
}

}  // namespace warren::game::orbs
