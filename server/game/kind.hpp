#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/game/edit/draft.hpp"
#include "server/game/file/reading.hpp"
#include "server/game/game.hpp"
#include "server/game/generator.hpp"
#include "server/game/shared_world.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::game {

/// What a solo transcript shows after a key that is not an ordinary move.
struct TranscriptEntry {
    bool showsFrame = true;
    /// Whole lines, after the frame. `{}` stands for the score.
    std::string_view text;
};

struct Transcript {
    /// For a key that changed nothing.
    TranscriptEntry ignored;
    TranscriptEntry won;
    TranscriptEntry lost;
    TranscriptEntry quit;
};

struct Solver {
    /// The best way to finish the world's current level.
    Solution (*fromHere)(const World& world, SearchBudget& budget);
    /// Each level from its start.
    std::vector<Solution> (*wholeGame)(const Game& game, SearchBudget& budget);
    /// Optional: a faster `fromHere`, for a level that is known to have a win within `mostMoves`.
    Solution (*fromWinnable)(const World& world, long long mostMoves, SearchBudget& budget) = nullptr;
};

using TextWriter = std::function<void(std::string_view)>;

/// A set of rules, and what it can do. Its functions are given only its own games and worlds.
struct GameKind {
    std::string_view name;
    /// What par counts, such as "move".
    std::string_view unit;
    /// Sentences for the help screen.
    std::vector<std::string_view> rules;
    Transcript transcript;
    std::vector<Format> formats;

    // The rest are optional.

    /// Without one there are no hints, no par and no computer players.
    std::optional<Solver> solver = std::nullopt;
    /// Makes a game, or nothing if none of a bounded number of drafts was good enough.
    std::optional<GeneratedGame> (*generate)(Random& random, Difficulty difficulty) = nullptr;
    /// The same for the ladder: one level, which is harder on each rung from 1 to `kHardestRung`.
    std::optional<GeneratedGame> (*generateRung)(Random& random, int rung) = nullptr;
    /// Worlds with nobody in them yet, for the modes of these names.
    std::unique_ptr<SharedWorld> (*coop)(const Game& game) = nullptr;
    std::unique_ptr<SharedWorld> (*versus)(const Game& game) = nullptr;
    /// Draws every level whole, for its author.
    void (*chart)(const Game& game, const TextWriter& write) = nullptr;
    /// An empty game for the editor, whose first file will be called `entry`.
    std::unique_ptr<Draft> (*newDraft)(const GameKind& kind, const std::string& entry) = nullptr;
    /// The same from a drawing, which is in the file `path`. Throws `LoadError`.
    std::unique_ptr<Draft> (*importPicture)(const std::string& path, std::string_view bytes) = nullptr;
};

using GameKinds = std::span<const GameKind* const>;
/// kinds.cpp lists them.
[[nodiscard]] GameKinds builtInKinds();

/// Those that the editor knows.
[[nodiscard]] std::vector<std::string> editedKinds();
/// Null unless `kind` is one of those, in any letter case.
[[nodiscard]] std::unique_ptr<Draft> newDraft(std::string_view kind,
                                              const std::string& entry = std::string{kEntryFile});
/// By the first kind that reads drawings. Throws `LoadError`.
[[nodiscard]] std::unique_ptr<Draft> importPicture(const std::string& path, std::string_view bytes);

/// Throws `Refusal` if the game's kind has none.
inline const Solver& requireSolver(const Game& game) {
    const std::optional<Solver>& solver = game.kind().solver;
    if (!solver) {
        throw Refusal{Reason::NoSolver, {std::string{game.kind().name}}};
    }
    return *solver;
}

/// A solution for each level. Without a solver, each has the verdict `NoSolver`.
[[nodiscard]] inline std::vector<Solution> solveGame(const Game& game, SearchBudget& budget) {
    Solution none;
    none.verdict = Verdict::NoSolver;
    const std::optional<Solver>& solver = game.kind().solver;
    return solver ? solver->wholeGame(game, budget) : std::vector(game.description().levels, none);
}

}  // namespace warren::game
