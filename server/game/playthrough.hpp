#pragma once

#include <memory>

#include "server/game/kind.hpp"

namespace warren::game {

/// One player's way through a game: a world, with the quitting and restarting that every kind shares.
class Playthrough {
public:
    /// The game must outlive it.
    explicit Playthrough(const Game& game) : game_{&game}, world_{game.start()} {}

    [[nodiscard]] Playthrough clone() const;

    /// Once the game is over, only the restarts may be asked for. False if nothing changed.
    bool act(Action action);

    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] Outcome outcome() const { return outcome_; }
    [[nodiscard]] WorldState state() const { return world_->state(); }
    /// From 0.
    [[nodiscard]] std::size_t level() const { return level_; }
    /// Those that cleared the level before this one.
    [[nodiscard]] long long movesOfLastLevel() const { return movesOfLastLevel_; }
    void draw(Frame& frame, Camera camera = Camera::Exact) const { world_->draw(frame, camera); }
    /// The world's, with the moves made.
    [[nodiscard]] Snapshot snapshot() const;

    /// A search for the best way to finish this level, with its own copy of the world, so that it can run on
    /// another thread. Null if the kind has no solver.
    [[nodiscard]] std::function<Solution(SearchBudget&)> search() const;

private:
    Playthrough(const Game& game, std::unique_ptr<World> world) : game_{&game}, world_{std::move(world)} {}

    bool move(Action action);

    const Game* game_;
    std::unique_ptr<World> world_;
    /// The world as the current level began; null in the first level.
    std::shared_ptr<const World> levelStart_;
    std::size_t level_ = 0;
    int movesOfLastLevel_ = 0;
    Outcome outcome_ = Outcome::Playing;
};

}  // namespace warren::game
