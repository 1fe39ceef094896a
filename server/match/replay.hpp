#pragma once

#include <functional>
#include <memory>

#include "server/match/match.hpp"
#include "server/match/records.hpp"
#include "server/runtime/clock.hpp"

namespace warren::match {

/// One visitor's viewing of a run. It starts playing at once.
class Replay {
public:
    /// `onStep` hears of each step that it takes by itself. Throws `Refusal` if the run is damaged.
    Replay(RunRecord record, Alarms& alarms, std::function<void(const Effect&)> onStep);

    [[nodiscard]] const RunRecord& record() const { return record_; }
    [[nodiscard]] const Match& match() const { return *match_; }
    /// How many events have been shown.
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] bool isAtEnd() const { return position_ == record_.events.size(); }
    [[nodiscard]] bool isPlaying() const { return alarm_.isSet(); }
    [[nodiscard]] double speed() const { return speed_; }

    /// From the start, if it is at the end.
    void play();
    void pause() { alarm_.cancel(); }
    void setSpeed(double speed);
    /// Pauses there, or at the nearer end. Returns how many events it had to apply.
    std::size_t seek(long long position);

    void follow(Seat seat) { followed_ = seat; }
    [[nodiscard]] Seat viewpoint() const { return match_->viewpoint(followed_); }

private:
    void step();
    void schedule();

    RunRecord record_;
    Alarms* alarms_;
    std::function<void(const Effect&)> onStep_;
    std::unique_ptr<Match> match_;
    std::size_t position_ = 0;
    double speed_ = 1;
    Seat followed_ = 0;
    Alarm alarm_;
};

}  // namespace warren::match
