#include "server/session/replay/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/session/room_text.hpp"

namespace warren::session {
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

void Replay::draw(Frame& frame, int width) const {
    drawMatch(frame, {match_.get(), record_.mode, &record_.names}, viewpoint(), width);
}

std::string Replay::caption() const {
    const std::string state = isPlaying() ? "playing" : "paused";
    return fmt::format("Replay of {}, {}: step {} of {}, {}", record_.game.name,
                       record_.names.at(viewpoint()), position_, record_.events.size(),
                       isAtEnd() ? "the end" : fmt::format("{} at {}x", state, speed_));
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
        std::clamp(gap, record_.mode == Mode::Solo ? kShortestSoloGap : 10ms, kLongestShownGap);
    alarm_.setFor(alarms_->now() + std::chrono::duration_cast<Duration>(shown / speed_));
}

void writeTranscript(const RunRecord& record, const std::function<void(std::string_view)>& write) {
    const std::unique_ptr<Match> match = replayed(record, 0);
    const Cast cast{match.get(), record.mode, &record.names};
    Frame frame;
    const auto show = [&] {
        std::string text;
        drawMatch(frame, cast, viewpointIn(*match, 0), kUnlimitedWidth);
        appendText(text, frame);
        write(text);
    };
    show();
    for (const Event& event : record.events) {
        const Effect effect = match->apply(event);
        if (record.mode == Mode::Solo && event.kind == Event::Kind::Assist) {
            continue;
        }
        write(record.mode == Mode::Solo ? "Enter input: " : "");
        for (const News& news : effect.news) {
            write(describe(news, record.names) + '\n');
        }
        if (effect.response.showsFrame) {
            show();
        }
        write(effect.response.text);
    }
    if (record.mode != Mode::Solo && match->isOver()) {
        write(plainText(resultsOf(cast)));
    }
}

}  // namespace warren::session
