#pragma once

#include <algorithm>
#include <array>
#include <deque>

#include "server/runtime/clock.hpp"
#include "server/runtime/worker.hpp"

namespace warren::test {

/// A clock that moves, and a worker that works, only when told to. The calendar starts on 2030-01-01.
class FakeRuntime final : public Worker {
public:
    [[nodiscard]] Alarms& alarms() { return alarms_; }
    [[nodiscard]] Calendar calendar() const {
        return [this] {
            return std::chrono::sys_days{std::chrono::year{2030} / 1 / 1} + now_.time_since_epoch();
        };
    }

    void submit(Lane lane, Job job) override { jobsOf(lane).push_back(std::move(job)); }
    void awaitIdle(Lane /*lane*/) override {}

    [[nodiscard]] std::deque<Job>& jobsOf(Lane lane) { return lanes_.at(static_cast<std::size_t>(lane)); }
    /// True while a job does what the real worker would do on another thread.
    [[nodiscard]] bool isOffThread() const { return isOffThread_; }

    /// So that time slices run out.
    void setTimeOfReadingClock(Duration time) { timeOfReading_ = time; }
    /// What each job's owner is charged from now on.
    void setCostOfJob(Duration cost) { costOfJob_ = cost; }

    /// Does the lane's next job. False if it has none.
    bool runNext(Lane lane) {
        if (jobsOf(lane).empty()) {
            return false;
        }
        const Job job = std::move(jobsOf(lane).front());
        jobsOf(lane).pop_front();
        if (!job.cancelled.stop_requested()) {
            isOffThread_ = true;
            job.work();
            isOffThread_ = false;
            if (job.owner.charge) {
                job.owner.charge(costOfJob_);
            }
            job.finish();
        }
        return true;
    }

    bool runNextOfStore() {
        return runNext(Lane::Writes) || runNext(Lane::Lookups) || runNext(Lane::Reads) ||
               runNext(Lane::Replays);
    }

    /// Does all queued jobs, and rings each alarm at its time. `beforeEach` is called before each job.
    void wait(Duration time, const std::function<void()>& beforeEach) {
        const Time end = now_ + time;
        for (;;) {
            do {
                beforeEach();
            } while (runNextOfStore() || runNext(Lane::Advice) || runNext(Lane::Bots));
            const Time next = alarms_.earliest().value_or(Time::max());
            now_ = std::max(now_, std::min(next, end));
            if (next > end) {
                return;
            }
            alarms_.ringDue();
        }
    }
    void wait(Duration time = {}) {
        wait(time, [] {});
    }

private:
    Time now_;
    Duration timeOfReading_{};
    Alarms alarms_{[this] { return now_ += timeOfReading_; }};
    std::array<std::deque<Job>, kLanes> lanes_;
    Duration costOfJob_{};
    bool isOffThread_ = false;
};

}  // namespace warren::test
