#include "server/match/replay.hpp"

#include <algorithm>

#include "server/match/start_match.hpp"

namespace warren::match {
namespace {

using namespace std::chrono_literals;

constexpr double kSlowest = 0.25;
constexpr double kFastest = 32;
// Pasted keys would pass unseen, and long thought would be dull.
constexpr GameTime kShortestSoloGap = 100ms;
constexpr GameTime kLongestShownGap = 1s;

}  // namespace

Replay::Replay(RunRecord record, Alarms& alarms, std::function<void()> onDue)
    : record_{std::make_shared<const RunRecord>(std::move(record))},
      alarms_{&alarms},
      match_{replayed(*record_, 0)},
      alarm_{alarms, [this, onDue = std::move(onDue)] {
                 isDue_ = true;
                 onDue();
             }} {
    play();
}

void Replay::play() {
    if (isAtEnd()) {
        seek(0);
    }
    schedule();
}

void Replay::setSpeed(double speed) {
    speed_ = std::clamp(speed, kSlowest, kFastest);
    if (isPlaying()) {
        schedule();
    }
}

void Replay::pause() {
    alarm_.cancel();
    isDue_ = false;
}

std::size_t Replay::clamped(long long position) const {
    return static_cast<std::size_t>(std::clamp<long long>(position, 0, std::ssize(record_->events)));
}

void Replay::seek(long long position) {
    pause();
    const std::size_t target = clamped(position);
    if (target < position_) {
        jumpTo(0, replayed(*record_, 0));
    }
    for (; position_ < target; ++position_) {
        match_->apply(record_->events[position_]);
    }
}

void Replay::jumpTo(std::size_t position, std::unique_ptr<Match> match) {
    pause();
    position_ = position;
    match_ = std::move(match);
}

Effect Replay::step() {
    Effect effect = match_->apply(record_->events[position_++]);
    schedule();
    return effect;
}

void Replay::schedule() {
    pause();
    if (isAtEnd()) {
        return;
    }
    const GameTime gap = record_->events[position_].time -
                         (position_ == 0 ? -kLongestShownGap : record_->events[position_ - 1].time);
    const GameTime shown =
        std::clamp(gap, rulesOf(record_->mode).isRealTime ? 10ms : kShortestSoloGap, kLongestShownGap);
    alarm_.setFor(alarms_->now() + std::chrono::duration_cast<Duration>(shown / speed_));
}

}  // namespace warren::match
