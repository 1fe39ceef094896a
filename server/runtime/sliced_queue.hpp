#pragma once

#include <deque>
#include <functional>

#include "server/runtime/clock.hpp"

namespace warren {

/// Small steps for the game thread, of which there may be too many for one pass of the loop.
class SlicedQueue {
public:
    explicit SlicedQueue(Alarms& alarms) : alarms_{&alarms} {}

    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }
    /// Takes the steps in later passes.
    void runSoon() {
        if (!rest_.isSet()) {
            rest_.setFor(alarms_->now());
        }
    }
    /// Takes the steps in order: now for one time slice, and the rest in later passes.
    void run() {
        // Set first, so that a step which throws does not strand the others.
        rest_.setFor(alarms_->now());
        for (const TimeSlice slice{*alarms_}; !steps_.empty();) {
            const std::function<void()> step = std::move(steps_.front());
            steps_.pop_front();
            step();
            if (slice.isOver()) {
                return;
            }
        }
        rest_.cancel();
    }

private:
    Alarms* alarms_;
    std::deque<std::function<void()>> steps_;
    Alarm rest_{*alarms_, [this] { run(); }};
};

}  // namespace warren
