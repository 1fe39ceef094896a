#include "server/runtime/thread_worker.hpp"

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "server/runtime/cpu_time.hpp"

namespace warren {

ThreadWorker::ThreadWorker(std::function<void(const std::string&)> onFault)
    : onFault_{std::move(onFault)}, event_{eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)} {
    if (event_ < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot start the worker"};
    }
}

ThreadWorker::~ThreadWorker() {
    for (Queue& lane : lanes_) {
        lane.threads.clear();
    }
    close(event_);
}

void ThreadWorker::submit(Lane lane, Job job) {
    Queue& queue = lanes_.at(static_cast<std::size_t>(lane));
    std::unique_lock lock{mutex_};
    queue.jobs.push(std::move(job));
    const auto wanted = std::min(queue.jobs.startable() + queue.jobs.running(), queue.mostThreads);
    lock.unlock();
    if (queue.threads.size() < wanted) {
        queue.threads.emplace_back([this, &queue](const std::stop_token& stop) { serve(queue, stop); });
    }
    queue.submitted.notify_one();
}

void ThreadWorker::awaitIdle(Lane lane) {
    const Queue& queue = lanes_.at(static_cast<std::size_t>(lane));
    std::unique_lock lock{mutex_};
    finished_.wait(lock, [&] { return queue.jobs.startable() + queue.jobs.running() == 0; });
}

void ThreadWorker::deliver() {
    eventfd_t count = 0;
    if (eventfd_read(event_, &count) != 0) {
        return;
    }
    const Time end = std::chrono::steady_clock::now() + kTimeSlice;
    do {
        std::unique_lock lock{mutex_};
        if (done_.empty()) {
            return;
        }
        const Done done = std::move(done_.front());
        done_.pop_front();
        lock.unlock();
        finish(done);
    } while (std::chrono::steady_clock::now() < end);
    eventfd_write(event_, 1);
}

void ThreadWorker::finish(const Done& done) {
    try {
        if (done.job.owner.charge) {
            done.job.owner.charge(done.took);
        }
        if (!done.job.cancelled.stop_requested()) {
            done.job.finish();
        }
    } catch (const std::exception& fault) {
        onFault_(fault.what());  // A fault met by one player must not end everyone's game.
    }
}

void ThreadWorker::serve(Queue& queue, const std::stop_token& stop) {
    if (constexpr int kNiceness = 10; queue.givesWay) {
        std::ignore = nice(kNiceness);  // On Linux, for this thread alone.
    }
    // The time that a job gives to others must not be charged to its owner.
    const auto readClock = [&queue]() -> Duration {
        return queue.givesWay ? threadCpuTime() : std::chrono::steady_clock::now().time_since_epoch();
    };
    std::unique_lock lock{mutex_};
    while (queue.submitted.wait(lock, stop, [&] { return queue.jobs.startable() > 0; })) {
        Job job = queue.jobs.start();
        lock.unlock();
        const Duration started = readClock();
        try {
            if (!job.cancelled.stop_requested()) {
                job.work();
            }
        } catch (const std::exception& fault) {
            job.finish = [this, finish = std::move(job.finish), what = std::string{fault.what()}] {
                onFault_(what);
                finish();
            };
        }
        const Duration took = readClock() - started;
        lock.lock();
        queue.jobs.noteDone(job, took);
        done_.push_back({std::move(job), took});
        finished_.notify_all();
        // Unlocked, since the game thread may be scheduled at once and needs the lock.
        lock.unlock();
        eventfd_write(event_, 1);
        lock.lock();
    }
}

}  // namespace warren
