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
    /// The run must be sound, which `replayed` shows. `onDue` is called when it is time for `step`.
    Replay(RunRecord record, Alarms& alarms, std::function<void()> onDue);

    [[nodiscard]] const RunRecord& record() const { return *record_; }
    /// For work on another thread.
    [[nodiscard]] const std::shared_ptr<const RunRecord>& sharedRecord() const { return record_; }
    [[nodiscard]] const Match& match() const { return *match_; }
    /// Null in the other modes.
    [[nodiscard]] const SoloMatch* solo() const { return match_->asSolo(); }
    /// How many events have been shown.
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] bool isAtEnd() const { return position_ == record_->events.size(); }
    [[nodiscard]] bool isPlaying() const { return alarm_.isSet() || isDue_; }
    /// It waits for `step`, which waits for the viewer to have read the last one.
    [[nodiscard]] bool isDue() const { return isDue_; }
    [[nodiscard]] double speed() const { return speed_; }

    /// From the start, if it is at the end.
    void play();
    void pause();
    /// Only while it is due.
    [[nodiscard]] Effect step();
    void setSpeed(double speed);
    /// That position, or the nearer end.
    [[nodiscard]] std::size_t clamped(long long position) const;
    /// Pauses there. Going back takes as long as all the events up to there.
    void seek(long long position);
    /// The same, given the match as it is there.
    void jumpTo(std::size_t position, std::unique_ptr<Match> match);

    void follow(Seat seat) { followed_ = seat; }
    [[nodiscard]] Seat viewpoint() const { return match_->viewpoint(followed_); }

private:
    void schedule();

    std::shared_ptr<const RunRecord> record_;
    Alarms* alarms_;
    std::unique_ptr<Match> match_;
    std::size_t position_ = 0;
    double speed_ = 1;
    Seat followed_ = 0;
    bool isDue_ = false;
    Alarm alarm_;
};

}  // namespace warren::match
