#include "server/session/match/race_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/text.hpp"

namespace warren::session {
namespace {

constexpr GameTime kEndWarning{10'000};

}  // namespace

RaceMatch::RaceMatch(const game::Game& game, const std::vector<Seat>& players)
    : unit_{game.description().unit}, seats_{players} {
    for (const Seat seat : players) {
        racers_[seat].world = game.start();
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
               return !entry.second.hasLeft && entry.second.world->outcome() == game::Outcome::Playing;
           });
}

Standing RaceMatch::standing(Seat seat) const {
    const Racer& racer = racers_.at(seat);
    const int score = racer.world->playerState().score;
    if (racer.world->outcome() == game::Outcome::Won) {
        return {score, State::Finished};
    }
    if (racer.hasLeft || racer.world->outcome() != game::Outcome::Playing) {
        return {score, racer.hasLeft ? State::Left : State::Out};
    }
    return {score, countdown_ >= 0 ? State::Ready : State::Playing};
}

void RaceMatch::draw(Frame& frame, Seat viewpoint) const {
    const game::World& world = *racers_.at(viewpoint).world;
    world.draw(frame);
    const game::PlayerState viewer = world.playerState();
    for (const auto& [seat, racer] : racers_) {
        const game::PlayerState ghost = racer.world->playerState();
        // A ghost hides nothing that is really there.
        if (standing(seat).canMove() && ghost.sharesMapWith(viewer) &&
            frame.grid.window().contains(ghost.cell) &&
            frame.grid.at(frame.grid.indexOf(ghost.cell)).glyph == ' ') {
            frame.grid.put(ghost.cell,
                           {digitOf(seat), static_cast<Style>(colourOf(styleOf(seat))) | Style::Dim});
        }
    }
}

game::BotPlanner RaceMatch::planner(Seat seat, game::Skill /*skill*/) const {
    return [world = std::shared_ptr<const game::World>{racers_.at(seat).world->clone()}](
               game::SearchBudget& budget) {
        const game::Route route = world->solve(budget).route;
        return route.empty() ? game::Route{{game::Action::Quit, 1}} : route;
    };
}

Results RaceMatch::results() const {
    Results results{{{}, "Nobody finished the race.", {}}, {}};
    if (!finishes_.empty()) {
        results.headline = {{finishes_.front().seat}, "won the race.", {}};
    }
    for (const Finish& finish : finishes_) {
        const std::chrono::duration<double> time = finish.time - kCountdown;
        results.placings.push_back({finish.seat, static_cast<int>(results.placings.size()) + 1,
                                    fmt::format("{:.1f} s, {}", time.count(),
                                                counted(racers_.at(finish.seat).world->moves(), unit_))});
    }
    for (const Seat seat : seats_) {
        if (const State state = standing(seat).state; state != State::Finished) {
            results.placings.push_back({seat, 0, state == State::Left ? "left" : "did not finish"});
        }
    }
    return results;
}

Effect RaceMatch::act(Seat seat, game::Action action, GameTime now) {
    Effect effect;
    game::World& world = *racers_.at(seat).world;
    effect.response.changed = standing(seat).canMove() && world.act(action).changed;
    if (!effect.response.changed || world.outcome() == game::Outcome::Playing) {
        return effect;
    }
    if (world.outcome() != game::Outcome::Won) {
        effect.news.push_back({{seat}, "is out.", {}});
        return effect;
    }
    finishes_.push_back({seat, now});
    const bool startsClock = finishes_.size() == 1 && !isOver();
    effect.news.push_back({{seat},
                           fmt::format("finished {}.{}", ordinal(static_cast<int>(finishes_.size())),
                                       startsClock ? " The race ends in a minute." : ""),
                           {}});
    return effect;
}

Effect RaceMatch::tick() {
    Effect effect;
    if (countdown_ >= 0) {
        effect.news.push_back(
            {{}, countdown_ > 0 ? fmt::format("The race starts in {}...", countdown_) : "Go!", {}});
        effect.response.changed = countdown_-- == 0;
    } else if (std::exchange(warnedOfEnd_, true)) {
        stopped_ = true;
    } else {
        effect.news.push_back({{}, "The race ends in 10 seconds.", {}});
    }
    return effect;
}

}  // namespace warren::session
