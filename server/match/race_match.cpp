#include "server/match/race_match.hpp"

#include <algorithm>
#include <utility>

namespace warren::match {
namespace {

constexpr GameTime kEndWarning{10'000};

}  // namespace

RaceMatch::RaceMatch(const game::Game& game, const std::vector<Seat>& players) : seats_{players} {
    for (const Seat seat : players) {
        racers_.emplace(seat, Racer{game::Playthrough{game}});
    }
}

Effect RaceMatch::apply(const Event& event) {
    switch (event.kind) {
        case Event::Kind::Act: return act(event.seat, event.action, event.time);
        case Event::Kind::Tick: return tick();
        case Event::Kind::Leave: racers_.at(event.seat).hasLeft = true; break;
        case Event::Kind::Abandon: stopped_ = true; break;
        default: break;
    }
    return {};
}

std::optional<GameTime> RaceMatch::nextTick() const {
    if (countdown_ >= 0) {
        return kCountdown - std::chrono::seconds{countdown_};
    }
    if (finishes_.empty()) {
        return std::nullopt;
    }
    return finishes_.front().time + kTimeAfterFirstFinish - (warnedOfEnd_ ? GameTime{} : kEndWarning);
}

bool RaceMatch::isOver() const {
    return stopped_ || std::ranges::none_of(racers_, [](const auto& entry) {
               return !entry.second.hasLeft && entry.second.play.outcome() == game::Outcome::Playing;
           });
}

Standing RaceMatch::standing(Seat seat) const {
    const Racer& racer = racers_.at(seat);
    const int score = racer.play.state().player.score;
    if (racer.play.outcome() == game::Outcome::Won) {
        return {score, State::Finished};
    }
    if (racer.hasLeft || racer.play.outcome() != game::Outcome::Playing) {
        return {score, racer.hasLeft ? State::Left : State::Out};
    }
    return {score, countdown_ >= 0 ? State::Ready : State::Playing};
}

void RaceMatch::draw(Frame& frame, Seat viewpoint) const {
    const game::Playthrough& own = racers_.at(viewpoint).play;
    own.draw(frame);
    const game::PlayerState viewer = own.state().player;
    for (const auto& [seat, racer] : racers_) {
        const game::PlayerState rival = racer.play.state().player;
        // A rival is drawn only on an empty cell, so that it hides nothing.
        if (standing(seat).canMove() && rival.sharesMapWith(viewer) &&
            frame.grid.window().contains(rival.cell) &&
            frame.grid.at(frame.grid.indexOf(rival.cell)).glyph == ' ') {
            frame.grid.put(rival.cell,
                           {digitOf(seat), static_cast<Style>(colourOf(styleOf(seat))) | Style::Dim});
        }
    }
}

game::BotPlanner RaceMatch::planner(Seat seat, game::Skill /*skill*/) const {
    const auto search = racers_.at(seat).play.search();
    if (!search) {
        return nullptr;
    }
    return [search](game::SearchBudget& budget) {
        const game::Route route = search(budget).route;
        return route.empty() ? game::Route{{game::Action::Quit, 1}} : route;
    };
}

Results RaceMatch::results() const {
    Results results{Results::Ending::NobodyFinished, {}, {}};
    if (!finishes_.empty()) {
        results = {Results::Ending::RaceWon, {finishes_.front().seat}, {}};
    }
    for (const auto& [seat, time] : finishes_) {
        results.placings.push_back({seat, static_cast<int>(results.placings.size()) + 1, false, std::nullopt,
                                    Placing::Finish{time - kCountdown, racers_.at(seat).play.state().moves}});
    }
    for (const Seat seat : seats_) {
        if (const State state = standing(seat).state; state != State::Finished) {
            results.placings.push_back({seat, 0, state == State::Left, std::nullopt, std::nullopt});
        }
    }
    return results;
}

Effect RaceMatch::act(Seat seat, game::Action action, GameTime now) {
    game::Playthrough& play = racers_.at(seat).play;
    Effect effect{.changed = standing(seat).canMove() && play.act(action)};
    if (!effect.changed || play.outcome() == game::Outcome::Playing) {
        return effect;
    }
    if (play.outcome() != game::Outcome::Won) {
        effect.news.push_back({News::Kind::WentOut, seat});
        return effect;
    }
    finishes_.push_back({seat, now});
    const bool startsClock = finishes_.size() == 1 && !isOver();
    effect.news.push_back(
        {startsClock ? News::Kind::StartedLastMinute : News::Kind::Finished, seat, finishes_.size()});
    return effect;
}

Effect RaceMatch::tick() {
    Effect effect;
    if (countdown_ >= 0) {
        effect.news.push_back({News::Kind::Countdown, 0, static_cast<std::size_t>(countdown_)});
        effect.changed = countdown_-- == 0;
    } else if (std::exchange(warnedOfEnd_, true)) {
        stopped_ = true;
    } else {
        effect.news.push_back({News::Kind::RaceEndsSoon});
    }
    return effect;
}

}  // namespace warren::match
