#pragma once

#include <memory>
#include <vector>

#include "server/session/match/action_history.hpp"
#include "server/session/match/match.hpp"

namespace warren::session {

/// One player, who may undo, restart and follow hints.
class SoloMatch final : public Match {
public:
    /// At least this many actions can be undone. The limit bounds a flood's memory and an undo's time.
    static constexpr std::size_t kUndoDepth = 1000;

    /// The rest of a route that the solver found.
    struct Advice {
        game::Route route;
        /// What `World::moves` will be at its end.
        long long movesAtEnd = 0;
        bool isOptimal = false;
    };

    explicit SoloMatch(const game::Game& game) : game_{&game}, world_{game.start()} {}

    Effect apply(const Event& event) override;
    [[nodiscard]] bool isOver() const override {
        return abandoned_ || world_->outcome() != game::Outcome::Playing;
    }
    [[nodiscard]] std::vector<Seat> players() const override { return {0}; }
    [[nodiscard]] Standing standing(Seat /*seat*/) const override { return {world_->playerState().score}; }
    void draw(Frame& frame, Seat /*viewpoint*/) const override { world_->draw(frame); }
    [[nodiscard]] Results results() const override;
    [[nodiscard]] SoloMatch* asSolo() override { return this; }

    [[nodiscard]] const game::World& world() const { return *world_; }
    [[nodiscard]] bool canUndo() const { return history_.size() > 0 && !isFinal(); }
    /// A win goes into the scores, so it cannot be taken back.
    [[nodiscard]] bool isFinal() const { return abandoned_ || world_->outcome() == game::Outcome::Won; }
    /// By a hint, an undo, a level tried again, or a start from a replay.
    [[nodiscard]] bool wasAssisted() const { return wasAssisted_; }
    /// What the game said at its end.
    [[nodiscard]] const std::string& lastWords() const { return lastWords_; }

    /// Kept while the player follows it, so that further hints cost nothing and never change their mind.
    [[nodiscard]] const Advice* advice() const { return advice_.get(); }
    const Advice& advise(const game::Solution& solution);

private:
    void remember(game::Action action);
    void undo();

    const game::Game* game_;
    /// The world before the first of `history_`; null while that is the game's start.
    std::unique_ptr<game::World> oldest_;
    ActionHistory history_;
    std::unique_ptr<game::World> world_;
    std::unique_ptr<Advice> advice_;
    std::string lastWords_;
    bool wasAssisted_ = false;
    bool abandoned_ = false;
};

}  // namespace warren::session
