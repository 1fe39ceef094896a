#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace warren {

using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
using Date = std::chrono::system_clock::time_point;

// Both are passed in, so that tests can move time.
using Clock = std::function<Time()>;
using Calendar = std::function<Date()>;

/// "2026-12-25", in UTC.
[[nodiscard]] std::string dayOf(Date date);
/// "2026-12-25 19:30", in UTC.
[[nodiscard]] std::string minuteOf(Date date);

class Alarm;

/// The alarms that are set. Whoever runs the loop sleeps until `earliest`, and then calls `ringDue`.
class Alarms {
public:
    explicit Alarms(Clock clock) : clock_{std::move(clock)} {}

    [[nodiscard]] Time now() const { return clock_(); }
    [[nodiscard]] std::optional<Time> earliest() const;
    /// For one time slice. Those that are left stay due.
    void ringDue();

    /// `listener` is told when an alarm is set for earlier than all the others.
    void onEarlier(std::function<void()> listener) { onEarlier_ = std::move(listener); }

private:
    friend class Alarm;
    using Queue = std::multimap<Time, Alarm*>;

    Clock clock_;
    Queue queue_;
    std::function<void()> onEarlier_;
};

/// How long the game thread stays with one kind of work before the others have their turn.
constexpr std::chrono::microseconds kTimeSlice{500};

/// One turn at work that can be cut short. It begins when it is made.
class TimeSlice {
public:
    explicit TimeSlice(const Alarms& clock) : clock_{&clock}, end_{clock.now() + kTimeSlice} {}
    [[nodiscard]] bool isOver() const { return clock_->now() >= end_; }

private:
    const Alarms* clock_;
    Time end_;
};

/// Calls its function at a set time, unless it has been cancelled or destroyed by then. Its `Alarms` must
/// outlive it.
class Alarm {
public:
    Alarm(Alarms& alarms, std::function<void()> ring) : alarms_{&alarms}, ring_{std::move(ring)} {}
    Alarm(const Alarm&) = delete;
    Alarm(Alarm&&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    Alarm& operator=(Alarm&&) = delete;
    ~Alarm() { cancel(); }

    /// Replaces the time that was set.
    void setFor(Time time);
    void cancel();
    [[nodiscard]] bool isSet() const { return entry_ != alarms_->queue_.end(); }

private:
    friend class Alarms;

    Alarms* alarms_;
    std::function<void()> ring_;
    /// The queue's end while it is not set. Each player has several alarms, and an `optional` is twice the
    /// size.
    Alarms::Queue::iterator entry_ = alarms_->queue_.end();
};

}  // namespace warren
