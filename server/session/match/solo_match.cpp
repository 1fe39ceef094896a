#include "server/session/match/solo_match.hpp"

#include <algorithm>

namespace warren::session {

Effect SoloMatch::apply(const Event& event) {
    Effect effect;
    wasAssisted_ = wasAssisted_ || event.kind == Event::Kind::Undo || event.kind == Event::Kind::Assist ||
                   event.action == game::Action::RestartLevel;
    if (event.kind == Event::Kind::Assist) {
        effect.response = {false, "", false};
    } else if (event.kind == Event::Kind::Abandon) {
        abandoned_ = true;
        lastWords_ = "This run has reached its limit of keys.\n";
        effect.response = {false, lastWords_};
    } else if (event.kind == Event::Kind::Undo) {
        undo();
    } else if (event.kind == Event::Kind::Act) {
        effect.response = world_->act(event.action);
        if (effect.response.changed) {
            lastWords_ = effect.response.text;
            remember(event.action);
        }
    }
    return effect;
}

Results SoloMatch::results() const {
    const auto outcome = static_cast<std::size_t>(world_->outcome());
    return {{{0},
             std::array{"ran out of keys.", "won the game.", "lost the game.", "quit the game."}.at(outcome),
             {}},
            {}};
}

const SoloMatch::Advice& SoloMatch::advise(const game::Solution& solution) {
    return advice_.emplace(
        Advice{solution.route, world_->moves() + solution.cost, solution.verdict == game::Verdict::Optimal});
}

void SoloMatch::remember(game::Action action) {
    if (advice_ && (takeFirst(advice_->route) != action || advice_->route.empty())) {
        advice_.reset();
    }
    history_.push_back(action);
    if (history_.size() == 2 * kUndoDepth) {
        const auto kept = history_.begin() + kUndoDepth;
        std::for_each(history_.begin(), kept, [this](game::Action old) { oldest_->act(old); });
        history_.erase(history_.begin(), kept);
    }
}

void SoloMatch::undo() {
    advice_.reset();
    history_.pop_back();
    world_ = oldest_->clone();
    for (const game::Action action : history_) {
        world_->act(action);
    }
}

}  // namespace warren::session
