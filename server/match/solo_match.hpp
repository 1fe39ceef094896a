#pragma once

#include <memory>
#include <vector>

#include "server/game/playthrough.hpp"
#include "server/match/match.hpp"
#include "server/match/undo_history.hpp"

namespace warren::match {

/// One player, who may undo, restart and follow hints.
class SoloMatch final : public Match {
public:
    /// The rest of a route that the solver found.
    struct Advice {
        game::Route route;
        /// How many moves will have been made at its end.
        long long movesAtEnd = 0;
        bool isOptimal = false;
    };

    explicit SoloMatch(const game::Game& game) : play_{game} {}

    Effect apply(const Event& event) override;
    [[nodiscard]] bool isOver() const override {
        return abandoned_ || play_.outcome() != game::Outcome::Playing;
    }
    [[nodiscard]] std::vector<Seat> players() const override { return {0}; }
    [[nodiscard]] Standing standing(Seat /*seat*/) const override { return {play_.state().player.score}; }
    [[nodiscard]] game::PlayerState playerState(Seat /*seat*/) const override { return play_.state().player; }
    [[nodiscard]] game::Snapshot snapshot(Seat /*seat*/) const override { return play_.snapshot(); }
    void draw(Frame& frame, Seat /*viewpoint*/, game::Camera camera) const override {
        play_.draw(frame, camera);
    }
    [[nodiscard]] Results results() const override;
    [[nodiscard]] SoloMatch* asSolo() override { return this; }

    [[nodiscard]] const game::Playthrough& play() const { return play_; }
    [[nodiscard]] bool isWon() const { return play_.outcome() == game::Outcome::Won; }
    [[nodiscard]] bool canUndo() const { return !history_.isEmpty() && !isFinal(); }
    /// A win goes into the scores, so it cannot be taken back.
    [[nodiscard]] bool isFinal() const { return abandoned_ || isWon(); }
    /// By a hint, an undo, a level tried again, or a start from a replay.
    [[nodiscard]] bool wasAssisted() const { return wasAssisted_; }
    /// From 0, whatever has been taken back since.
    [[nodiscard]] std::size_t furthestLevel() const { return furthestLevel_; }
    /// Once it is over: the effect of the event that ended it.
    [[nodiscard]] Effect ending() const;

    /// Kept while the player follows it, so that further hints cost nothing and stay on one route.
    [[nodiscard]] const Advice* advice() const { return advice_.get(); }
    void advise(const game::Solution& solution);

private:
    Effect act(game::Action action);
    void remember(game::Action action);
    void undo();

    game::Playthrough play_;
    UndoHistory history_;
    std::unique_ptr<Advice> advice_;
    std::uint32_t furthestLevel_ = 0;
    bool wasAssisted_ = false;
    bool abandoned_ = false;
};

}  // namespace warren::match
