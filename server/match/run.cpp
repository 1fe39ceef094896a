#include "server/match/run.hpp"

#include <algorithm>
#include <utility>

namespace warren::match {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostQueuedOnFullScreen = 3;
constexpr auto kTimeToPlan = 250ms;
constexpr GameTime kRestWhenStuck = 700ms;

Event eventOf(GameTime time, Event::Kind kind, Seat seat = 0, game::Action action = game::Action::Unknown) {
    return {time, kind, static_cast<std::uint8_t>(seat), action};
}

}  // namespace

Run::Run(const RunContext& context, std::string id, RunRecord record, std::unique_ptr<Match> match,
         Duration elapsed, std::function<void()> onDue)
    : context_{&context},
      id_{std::move(id)},
      record_{std::move(record)},
      match_{std::move(match)},
      solo_{match_->asSolo()},
      isOver_{match_->isOver()},
      eventCount_{record_.events.size()},
      lastEventTime_{record_.events.empty() ? GameTime{} : record_.events.back().time},
      started_{context.alarms->now() - std::max<Duration>(lastEventTime_, elapsed)},
      alarm_{*context.alarms, std::move(onDue)} {
    record_.events = std::vector<Event>{};
    if (rules().isRealTime) {
        alarm_.setFor(context.alarms->now());
    }
}

bool Run::hasQueued(Seat seat) const {
    const auto found = inputs_.find(seat);
    return found != inputs_.end() && !found->second.queued.empty();
}

Steps Run::submit(Seat seat, game::Action action, Keyboard keyboard) {
    Steps steps;
    if (!rules().isRealTime) {
        apply(eventOf(now(), Event::Kind::Act, seat, action), steps);
        return steps;
    }
    game::Route& queued = inputs_[seat].queued;
    const bool dropped = keyboard == Keyboard::FullScreen &&
                         (!match_->standing(seat).canMove() || queued.size() >= kMostQueuedOnFullScreen ||
                          (!queued.empty() && queued.back().action == action));
    if (!dropped) {
        extend(queued, action);
        advance(steps);
    }
    return steps;
}

Steps Run::applyNow(Event::Kind kind, Seat seat) {
    Steps steps;
    apply(eventOf(now(), kind, seat), steps);
    return steps;
}

Steps Run::leave(Seat seat) {
    Steps steps;
    const GameTime time = now();
    inputs_.erase(seat);
    tickUpTo(time, steps);
    if (!isOver_) {
        apply(eventOf(time, Event::Kind::Leave, seat), steps);
    }
    advance(steps);
    return steps;
}

Steps Run::advance() {
    Steps steps;
    advance(steps);
    return steps;
}

void Run::forgetQueued(Seat seat) {
    if (hasQueued(seat) && !inputs_[seat].skill) {
        inputs_[seat].queued.clear();
    }
}

void Run::setBot(Seat seat, game::Skill skill) {
    inputs_[seat].skill = skill;
    inputs_[seat].nextKey = now() + timingOf(skill).toLook;
    alarm_.setFor(context_->alarms->now());
}

void Run::setScript(Seat seat, std::vector<Event> keys) {
    std::ranges::reverse(keys);
    inputs_[seat].script = std::move(keys);
}

void Run::setAttended(bool attended) {
    if (!rules().isRealTime || attended != pausedAt_.has_value()) {
        return;
    }
    const Time time = context_->alarms->now();
    started_ += time - pausedAt_.value_or(time);
    pausedAt_ = attended ? std::nullopt : std::optional{time};
    alarm_.setFor(time);
}

GameTime Run::now() const {
    return std::chrono::duration_cast<GameTime>(pausedAt_.value_or(context_->alarms->now()) - started_);
}

void Run::advance(Steps& steps) {
    if (pausedAt_) {
        return;
    }
    const GameTime time = now();
    tickUpTo(time, steps);
    // Whoever has waited longest goes first, so that a low seat has no advantage.
    std::vector<std::pair<GameTime, Seat>> ready;
    for (const auto& [seat, input] : inputs_) {
        if (const auto due = dueOf(seat, input); due && *due <= time) {
            ready.emplace_back(*due, seat);
        }
    }
    std::ranges::sort(ready);
    for (const auto& [due, seat] : ready) {
        if (!isOver_) {
            play(seat, inputs_[seat], time, steps);
        }
    }
    if (isOver_) {
        inputs_.clear();
        alarm_.cancel();
        return;
    }
    GameTime next = match_->nextTick().value_or(GameTime::max());
    for (const auto& [seat, input] : inputs_) {
        next = std::min(next, dueOf(seat, input).value_or(next));
    }
    if (next == GameTime::max()) {
        alarm_.cancel();
    } else {
        alarm_.setFor(started_ + next);
    }
}

void Run::tickUpTo(GameTime time, Steps& steps) {
    for (auto tick = match_->nextTick(); tick && *tick <= time && !isOver_; tick = match_->nextTick()) {
        apply(eventOf(*tick, Event::Kind::Tick), steps);
    }
}

std::optional<GameTime> Run::dueOf(Seat seat, const SeatInput& input) const {
    const Standing standing = match_->standing(seat);
    if (!input.script.empty() && standing.canMove()) {
        return std::max(input.nextKey, input.script.back().time + kCountdown);
    }
    const bool hasWork = input.skill ? standing.canMove() && !input.planning.isRunning()
                                     : !input.queued.empty() && standing.state != State::Ready;
    return hasWork ? std::optional{input.nextKey} : std::nullopt;
}

void Run::play(Seat seat, SeatInput& input, GameTime time, Steps& steps) {
    if (!input.script.empty()) {
        extend(input.queued, input.script.back().action);
        input.script.pop_back();
    }
    if (!input.queued.empty()) {
        input.nextKey = time + (input.skill ? timingOf(*input.skill).betweenKeys : rules().pace);
        apply(eventOf(time, Event::Kind::Act, seat, takeFirst(input.queued)), steps);
    } else if (input.skill && match_->standing(seat).canMove()) {
        plan(seat, input, *input.skill);
    }
}

void Run::plan(Seat seat, SeatInput& input, game::Skill skill) {
    input.planning.start(
        *context_->worker, Worker::Lane::Bots,
        // The planner refers to the game, which must outlive it even if the room does not.
        [game = record_.game.game, planner = match_->planner(seat, skill)](const std::stop_token& stop) {
            game::SearchBudget budget{kTimeToPlan, stop};
            return planner ? planner(budget) : game::Route{};
        },
        [this, &input, skill](game::Route route) {
            const GameTime pause = rules().botsPlanLevels ? timingOf(skill).toLook : GameTime{};
            input.nextKey = now() + (route.empty() ? kRestWhenStuck : pause);
            input.queued = std::move(route);
            alarm_.setFor(context_->alarms->now());
        });
}

void Run::apply(const Event& event, Steps& steps) {
    Effect effect = match_->apply(event);
    isOver_ = match_->isOver();
    for (auto& [seat, input] : inputs_) {
        if (input.skill && (effect.upsetsAllPlans || (effect.upsetsPlan && seat == event.seat))) {
            input.queued.clear();
            input.planning.cancel();
        }
    }
    steps.push_back(
        {event, event.time - std::exchange(lastEventTime_, event.time), std::move(effect), isOver_});
    if (++eventCount_ >= kMostEvents && !isOver_ && (context_->isSaved || rules().isRealTime)) {
        apply(eventOf(event.time, Event::Kind::Abandon), steps);
    }
}

std::vector<Event> lastAttemptOf(const RunRecord& run) {
    std::vector<Event> keys;
    GameTime start{};
    for (const Event& event : run.events) {
        if (event.action == game::Action::RestartGame) {
            keys.clear();
            start = event.time;
        } else if (isMovement(event.action)) {
            keys.push_back({event.time - start, event.kind, 0, event.action});
        }
    }
    return keys;
}

}  // namespace warren::match
