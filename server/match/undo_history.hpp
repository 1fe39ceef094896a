#pragma once

#include <vector>

#include "server/game/playthrough.hpp"
#include "server/match/action_history.hpp"

namespace warren::match {

/// The actions that can be taken back. A world cannot go backwards, so an undo plays forwards from a
/// snapshot. Undos leave snapshots behind, dense near the present and sparse before it. So on average one
/// costs a few moves, and a player who never undoes has one snapshot at most.
class UndoHistory {
public:
    /// At least this many actions can be undone. The limit bounds a flood's memory and the slowest undo.
    static constexpr std::size_t kDepth = 1000;

    [[nodiscard]] bool isEmpty() const { return actions_.size() == 0; }
    void push(game::Action action, const game::Game& game);
    /// Returns the game as it was before the last action. There must be one.
    [[nodiscard]] game::Playthrough pop(const game::Game& game);

private:
    struct Snapshot {
        /// How many of the actions it has had.
        std::size_t after = 0;
        game::Playthrough play;
    };

    void playUpTo(Snapshot& snapshot, std::size_t count) const;
    void thinOut();

    ActionHistory actions_;
    /// In order. The first, if there is any, has had none of the actions. Until then that is the game's
    /// start.
    std::vector<Snapshot> snapshots_;
};

}  // namespace warren::match
