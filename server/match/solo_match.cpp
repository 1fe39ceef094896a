#include "server/match/solo_match.hpp"

#include <algorithm>

namespace warren::match {

Effect SoloMatch::apply(const Event& event) {
    wasAssisted_ = wasAssisted_ || event.kind == Event::Kind::Undo || event.kind == Event::Kind::Assist ||
                   event.action == game::Action::RestartLevel;
    switch (event.kind) {
        case Event::Kind::Act: return act(event.action);
        case Event::Kind::Assist: return {false, Feedback::Nothing};
        case Event::Kind::Abandon: abandoned_ = true; return ending();
        case Event::Kind::Undo: undo(); break;
        default: break;
    }
    return {};
}

Results SoloMatch::results() const {
    using enum Ending;
    return {std::array{OutOfKeys, Won, Lost, Quit}.at(static_cast<std::size_t>(play_.outcome())), {0}, {}};
}

Effect SoloMatch::ending() const {
    using enum Feedback;
    return {true, std::array{OutOfKeys, Won, Lost, Quit}.at(static_cast<std::size_t>(play_.outcome())),
            play_.state().player.score};
}

void SoloMatch::advise(const game::Solution& solution) {
    advice_ = std::make_unique<Advice>(Advice{solution.route, play_.state().moves + solution.cost,
                                              solution.verdict == game::Verdict::Optimal});
}

Effect SoloMatch::act(game::Action action) {
    const std::size_t level = play_.level();
    if (!play_.act(action)) {
        return {false, Feedback::Ignored};
    }
    remember(action);
    if (play_.level() > level) {
        furthestLevel_ = std::max(furthestLevel_, static_cast<std::uint32_t>(play_.level()));
        return {.levelMoves = play_.movesOfLastLevel()};
    }
    return play_.outcome() == game::Outcome::Playing ? Effect{} : ending();
}

void SoloMatch::remember(game::Action action) {
    if (advice_ && (takeFirst(advice_->route) != action || advice_->route.empty())) {
        advice_.reset();
    }
    history_.push(action, play_.game());
}

void SoloMatch::undo() {
    advice_.reset();
    play_ = history_.pop(play_.game());
}

}  // namespace warren::match
