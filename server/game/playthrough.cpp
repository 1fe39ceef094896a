#include "server/game/playthrough.hpp"

namespace warren::game {

Playthrough Playthrough::clone() const {
    Playthrough copy{*game_, world_->clone()};
    copy.levelStart_ = levelStart_;
    copy.level_ = level_;
    copy.movesOfLastLevel_ = movesOfLastLevel_;
    copy.outcome_ = outcome_;
    return copy;
}

bool Playthrough::act(Action action) {
    switch (action) {
        case Action::Unknown: return false;
        case Action::Quit: outcome_ = Outcome::Quit; return true;
        case Action::RestartGame: *this = Playthrough{*game_}; return true;
        case Action::RestartLevel:
            world_ = levelStart_ ? levelStart_->clone() : game_->start();
            outcome_ = Outcome::Playing;
            return true;
        default: return move(action);
    }
}

bool Playthrough::move(Action action) {
    if (!world_->move(action)) {
        return false;
    }
    const WorldState now = world_->state();
    outcome_ = now.outcome;
    if (now.player.level != level_) {
        level_ = now.player.level;
        movesOfLastLevel_ = static_cast<int>(now.moves - (levelStart_ ? levelStart_->state().moves : 0));
        levelStart_ = world_->clone();
    }
    return true;
}

Snapshot Playthrough::snapshot() const {
    Snapshot snapshot = world_->snapshot();
    snapshot.facts.push_back({"moves", state().moves});
    return snapshot;
}

std::function<Solution(SearchBudget&)> Playthrough::search() const {
    const std::optional<Solver>& solver = game_->kind().solver;
    if (!solver) {
        return nullptr;
    }
    return [solve = solver->fromHere, world = std::shared_ptr<const World>{world_->clone()}](
               SearchBudget& budget) { return solve(*world, budget); };
}

}  // namespace warren::game
