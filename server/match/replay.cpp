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

Replay::Replay(RunRecord record, Alarms& alarms, std::function<void(const Effect&)> onStep)
    : record_{std::move(record)},
      alarms_{&alarms},
      onStep_{std::move(onStep)},
      match_{replayed(record_, record_.events.size())},
      position_{record_.events.size()},
      alarm_{alarms, [this] { step(); }} {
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

std::size_t Replay::seek(long long position) {
    pause();
    const auto target =
        static_cast<std::size_t>(std::clamp<long long>(position, 0, std::ssize(record_.events)));
    if (target < position_) {
        match_ = replayed(record_, 0);
        position_ = 0;
    }
    const std::size_t work = target - position_;
    for (; position_ < target; ++position_) {
        match_->apply(record_.events[position_]);
    }
    return work;
}

void Replay::step() {
    const Effect effect = match_->apply(record_.events[position_++]);
    schedule();
    onStep_(effect);
}

void Replay::schedule() {
    if (isAtEnd()) {
        return;
    }
    const GameTime gap = record_.events[position_].time -
                         (position_ == 0 ? -kLongestShownGap : record_.events[position_ - 1].time);
    const GameTime shown =
        std::clamp(gap, rulesOf(record_.mode).isRealTime ? 10ms : kShortestSoloGap, kLongestShownGap);
    alarm_.setFor(alarms_->now() + std::chrono::duration_cast<Duration>(shown / speed_));
}

}  // namespace warren::match
