#include "server/runtime/clock.hpp"

#include <fmt/core.h>

namespace warren {

std::string dayOf(Date date) {
    const std::chrono::year_month_day day{std::chrono::floor<std::chrono::days>(date)};
    return fmt::format("{:04}-{:02}-{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()});
}

std::string minuteOf(Date date) {
    const std::chrono::hh_mm_ss time{date - std::chrono::floor<std::chrono::days>(date)};
    return fmt::format("{} {:02}:{:02}", dayOf(date), time.hours().count(), time.minutes().count());
}

std::optional<Time> Alarms::earliest() const {
    return queue_.empty() ? std::nullopt : std::optional{queue_.begin()->first};
}

void Alarms::ringDue() {
    const Time limit = now();
    for (const TimeSlice slice{*this}; !queue_.empty() && queue_.begin()->first <= limit;) {
        Alarm& alarm = *queue_.begin()->second;
        alarm.cancel();
        // A copy, since ringing may destroy the alarm.
        const std::function<void()> ring = alarm.ring_;
        ring();
        if (slice.isOver()) {
            break;
        }
    }
}

void Alarm::setFor(Time time) {
    cancel();
    entry_ = alarms_->queue_.emplace(time, this);
    if (entry_ == alarms_->queue_.begin() && alarms_->onEarlier_) {
        alarms_->onEarlier_();
    }
}

void Alarm::cancel() {
    if (isSet()) {
        alarms_->queue_.erase(entry_);
        entry_ = alarms_->queue_.end();
    }
}

}  // namespace warren
