#include "server/session/match/solo_match.hpp"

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
    advice_ = std::make_unique<Advice>(
        Advice{solution.route, world_->moves() + solution.cost, solution.verdict == game::Verdict::Optimal});
    return *advice_;
}

void SoloMatch::remember(game::Action action) {
    if (advice_ && (takeFirst(advice_->route) != action || advice_->route.empty())) {
        advice_.reset();
    }
    history_.push(action);
    if (history_.size() == kUndoDepth + ActionHistory::kActionsAWord) {
        if (!oldest_) {
            oldest_ = game_->start();
        }
        for (std::size_t i = 0; i < ActionHistory::kActionsAWord; ++i) {
            oldest_->act(history_[i]);
        }
        history_.forgetFirstWord();
    }
}

void SoloMatch::undo() {
    advice_.reset();
    history_.pop();
    world_ = oldest_ ? oldest_->clone() : game_->start();
    for (std::size_t i = 0; i < history_.size(); ++i) {
        world_->act(history_[i]);
    }
}

}  // namespace warren::session
