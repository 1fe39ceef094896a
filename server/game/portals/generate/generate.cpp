#include "server/game/portals/generate/generate.hpp"

#include <algorithm>
#include <limits>

#include "server/game/portals/generate/draft.hpp"
#include "server/game/portals/generate/nearest.hpp"
#include "server/game/portals/solve/solve.hpp"
#include "server/game/portals/write.hpp"

namespace warren::game::portals {
namespace {

constexpr Size kViewport{15, 41};
constexpr int kMostDrafts = 400;
constexpr long long kStepsADraft = 1'000'000;

struct Allowance {
    /// The moves allowed beyond par, as a percentage of it, rounded up.
    int slack = 0;
    bool defeatsNearest = false;
};

struct Recipe {
    std::array<Outline, 3> levels;
    Allowance allowance;
};

constexpr std::array<Recipe, 3> kRecipes{{
    {{{{2, 3, 0, false}, {3, 4, 0, false}, {3, 5, 1, false}}}, {60, false}},
    {{{{2, 4, 1, false}, {3, 5, 1, true}, {4, 6, 1, true}}}, {15, true}},
    {{{{3, 6, 1, true}, {4, 7, 2, true}, {5, 8, 2, true}}}, {5, true}},
}};

struct Theme {
    Shape shape;
    std::string_view noun;
};

constexpr std::array<Theme, 3> kThemes{
    {{Shape::Ring, "Circuit"}, {Shape::Hub, "Crossroads"}, {Shape::Burrow, "Burrow"}}};

struct ProvenLevel {
    Level level;
    long long par = 0;
};

std::optional<ProvenLevel> generateLevel(Shape shape, const Outline& outline, const Allowance& allowance,
                                         Random& random) {
    for (int draft = 0; draft < kMostDrafts; ++draft) {
        Level level = draftLevel(shape, outline, random);
        level.moves = std::numeric_limits<int>::max();
        SearchBudget budget = SearchBudget::ofSteps(kStepsADraft);
        const Solution best = solveLevel(Attempt{level}, level.start, budget);
        level.moves = static_cast<int>(best.cost + (((best.cost * allowance.slack) + 99) / 100));
        if (best.verdict == Verdict::Optimal &&
            (!allowance.defeatsNearest || movesByNearestItem(level) > level.moves)) {
            return ProvenLevel{std::move(level), best.cost};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<GeneratedGame> generateCampaign(Random& random, Difficulty difficulty) {
    constexpr std::array kNouns{"Doors", "Halls", "Labyrinth", "Passages", "Thresholds", "Warren"};
    const Recipe& recipe = forDifficulty(kRecipes, difficulty);
    GeneratedGame game;
    game.title = inventTitle(random, random.pick(kNouns));
    Campaign campaign{kViewport, {}};
    // Each level has another shape.
    auto themes = kThemes;
    std::ranges::rotate(themes, std::next(themes.begin(), random.between(0, 2)));
    for (std::size_t i = 0; i < recipe.levels.size(); ++i) {
        std::optional<ProvenLevel> made =
            generateLevel(themes.at(i).shape, recipe.levels.at(i), recipe.allowance, random);
        if (!made) {
            return std::nullopt;
        }
        made->level.heading = {inventTitle(random, themes.at(i).noun), difficulty};
        campaign.levels.push_back(std::make_shared<const Level>(made->level));
        game.par += made->par;
    }
    game.files = filesOf(campaign, {game.title, difficulty});
    return game;
}

std::optional<GeneratedGame> generateLevelForRung(Random& random, int rung) {
    const Difficulty difficulty = difficultyOfRung(rung);
    const bool isEasy = difficulty == Difficulty::Easy;
    const Outline outline{std::min(forRung(2, 6, rung), 5), forRung(3, 12, rung), forRung(0, 3, rung),
                          !isEasy};
    const Theme theme = random.pick(kThemes);
    // The rooms are seen one at a time, so a first try needs moves to explore with.
    std::optional<ProvenLevel> made =
        generateLevel(theme.shape, outline, {forRung(120, 25, rung), false}, random);
    if (!made) {
        return std::nullopt;
    }
    const Heading heading{inventTitle(random, theme.noun), difficulty};
    made->level.heading = heading;
    return GeneratedGame{heading.title,
                         filesOf({kViewport, {std::make_shared<const Level>(made->level)}}, heading),
                         made->par};
}

}  // namespace warren::game::portals
