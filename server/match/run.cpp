#include "server/match/run.hpp"

#include <algorithm>
#include <utility>

namespace warren::match {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostQueuedOnFullScreen = 3;
constexpr auto kTimeToPlan = 250ms;
constexpr GameTime kIdleWarning = 10s;

Event eventOf(GameTime time, Event::Kind kind, Seat seat = 0, game::Action action = game::Action::Unknown) {
    return {time, kind, static_cast<std::uint8_t>(seat), action};
}

}  // namespace

Run::Run(const RunContext& context, std::string id, RunRecord record, Progress progress, Duration elapsed,
         std::function<void()> onDue)
    : context_{&context},
      id_{std::move(id)},
      record_{std::move(record)},
      progress_{std::move(progress)},
      solo_{progress_.match->asSolo()},
      isOver_{match().isOver()},
      leadIn_{progress_.events == 0 && rules().leadIn > 0s ? static_cast<std::int16_t>(rules().leadIn.count())
                                                           : std::int16_t{-1}},
      started_{context.alarms->now() - std::max<Duration>(lastEventTime(), elapsed) +
               (isInLeadIn() ? rules().leadIn : 0s)},
      alarm_{*context.alarms, std::move(onDue)} {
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
    const bool dropped =
        keyboard == Keyboard::FullScreen &&
        (isInLeadIn() || !match().standing(seat).canMove() || queued.size() >= kMostQueuedOnFullScreen ||
         (!queued.empty() && queued.back().action == action));
    if (!dropped) {
        extend(queued, action);
        advance(steps);
    }
    return steps;
}

Steps Run::applyNow(Event::Kind kind, Seat seat) {
    Steps steps;
    apply(eventOf(std::max(now(), GameTime{}), kind, seat), steps);
    return steps;
}

Steps Run::leave(Seat seat) {
    Steps steps;
    const GameTime time = std::max(now(), GameTime{});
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
    // It looks at the map during the lead-in, as people do, but is slower off the mark.
    inputs_[seat].nextKey = std::max(now() + timingOf(skill).toLook, timingOf(skill).betweenKeys);
    alarm_.setFor(context_->alarms->now());
}

void Run::setScript(Seat seat, Script keys) {
    inputs_[seat].script = std::move(keys);
}

bool Run::takeSlowedNotice() {
    const bool isUntold = slowed_ == Slowed::Untold;
    slowed_ = isUntold ? Slowed::Told : slowed_;
    return isUntold;
}

std::optional<News> Run::takeNews() {
    const std::optional<News::Kind> kind = std::exchange(news_, std::nullopt);
    return kind ? std::optional{News{*kind, 0, static_cast<std::size_t>(leadIn_ + 1)}} : std::nullopt;
}

void Run::halt() {
    inputs_.clear();
    alarm_.cancel();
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
    return std::chrono::floor<GameTime>(pausedAt_.value_or(context_->alarms->now()) - started_);
}

void Run::advance(Steps& steps) {
    if (pausedAt_) {
        return;
    }
    const GameTime time = now();
    if (!isOver_ && !countDown(time)) {
        return;
    }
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
    stopIfIdle(time, steps);
    if (isOver_) {
        halt();
        return;
    }

    GameTime next = match().nextTick().value_or(idleDeadline().value_or(GameTime::max()));
    for (const auto& [seat, input] : inputs_) {
        next = std::min(next, dueOf(seat, input).value_or(next));
    }
    if (next == GameTime::max()) {
        alarm_.cancel();
    } else {
        alarm_.setFor(started_ + next);
    }
}

bool Run::countDown(GameTime time) {
    for (; isInLeadIn() && time >= -std::chrono::seconds{leadIn_}; --leadIn_) {
        news_ = News::Kind::LeadIn;
    }
    if (isInLeadIn()) {
        alarm_.setFor(started_ - std::chrono::seconds{leadIn_});
    }
    return !isInLeadIn();
}

std::optional<GameTime> Run::idleDeadline() const {
    if (rules().longestIdle == 0s || isOver_ || match().nextTick()) {
        return std::nullopt;
    }
    return lastEventTime() + rules().longestIdle - (warnedOfIdleness_ ? GameTime{} : kIdleWarning);
}

void Run::stopIfIdle(GameTime time, Steps& steps) {
    if (time < idleDeadline().value_or(GameTime::max())) {
        return;
    }
    if (std::exchange(warnedOfIdleness_, true)) {
        news_ = News::Kind::Idle;
        apply(eventOf(time, Event::Kind::Abandon), steps);
    } else {
        news_ = News::Kind::IdleSoon;
    }
}

void Run::tickUpTo(GameTime time, Steps& steps) {
    for (auto tick = match().nextTick(); tick && *tick <= time && !isOver_; tick = match().nextTick()) {
        apply(eventOf(*tick, Event::Kind::Tick), steps);
    }
}

std::optional<GameTime> Run::dueOf(Seat seat, const SeatInput& input) const {
    const Standing standing = match().standing(seat);
    if (const Event* key = nextScripted(seat, input); key != nullptr && standing.canMove()) {
        return std::max(input.nextKey, key->time + kCountdown);
    }
    const bool hasWork = input.skill ? standing.canMove() && !input.planning.isRunning()
                                     : !input.queued.empty() && standing.state != State::Ready;
    return hasWork ? std::optional{input.nextKey} : std::nullopt;
}

const Event* Run::nextScripted(Seat seat, const SeatInput& input) const {
    const std::size_t played = progress_.keys.at(seat);
    return input.script && played < input.script->size() ? &(*input.script)[played] : nullptr;
}

void Run::play(Seat seat, SeatInput& input, GameTime time, Steps& steps) {
    if (const Event* key = nextScripted(seat, input)) {
        extend(input.queued, key->action);
    }
    if (!input.queued.empty()) {
        input.nextKey = time + (input.skill ? timingOf(*input.skill).betweenKeys : rules().pace);
        apply(eventOf(time, Event::Kind::Act, seat, takeFirst(input.queued)), steps);
    } else if (input.skill && match().standing(seat).canMove()) {
        plan(seat, input, *input.skill);
    }
}

void Run::plan(Seat seat, SeatInput& input, game::Skill skill) {
    WorkBudget* const share = context_->planning;
    if (const Duration wait = share != nullptr ? share->waitOf(sponsor_) : Duration{}; wait > Duration{}) {
        input.nextKey = now() + std::max(kRestWhenStuck, std::chrono::ceil<GameTime>(wait));
        slowed_ = std::max(slowed_, Slowed::Untold);
        return;
    }
    input.planning.start(
        *context_->worker, Worker::Lane::Bots,
        // The planner refers to the game, which must outlive it even if the room does not.
        [game = record_.game.game, planner = match().planner(seat, skill)](const std::stop_token& stop) {
            game::SearchBudget budget{kTimeToPlan, stop};
            return planner ? planner(budget) : game::Route{};
        },
        [this, &input, skill](game::Route route) {
            const GameTime pause = rules().botsPlanLevels ? timingOf(skill).toLook : GameTime{};
            input.nextKey = now() + (route.empty() ? kRestWhenStuck : pause);
            input.queued = std::move(route);
            alarm_.setFor(context_->alarms->now());
        },
        share != nullptr ? share->ownerFor(sponsor_) : Worker::Owner{});
}

void Run::apply(const Event& event, Steps& steps) {
    Effect effect = progress_.match->apply(event);
    isOver_ = match().isOver();
    for (auto& [seat, input] : inputs_) {
        if (input.skill && (effect.upsetsAllPlans || (effect.upsetsPlan && seat == event.seat))) {
            input.queued.clear();
            input.planning.cancel();
        }
    }
    steps.push_back({event, event.time - lastEventTime(), std::move(effect), isOver_});
    progress_.count(event);
    warnedOfIdleness_ = false;
    if (progress_.events >= kMostKeys && solo_ != nullptr && !isOver_ && context_->isSaved) {
        apply(eventOf(event.time, Event::Kind::Abandon), steps);
    }
}

}  // namespace warren::match
