#include "server/runtime/thread_worker.hpp"

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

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
    if (lane < Lane::Writes) {  // A search that nobody waits for holds a copy of its world.
        std::erase_if(queue.jobs, [](const Job& queued) { return queued.cancelled.stop_requested(); });
    }
    queue.jobs.push_back(std::move(job));
    const auto wanted = std::min(queue.jobs.size() + queue.running, lane < Lane::Reads ? 1 : kReadsAtOnce);
    lock.unlock();
    if (queue.threads.size() < wanted) {
        queue.threads.emplace_back([this, &queue](const std::stop_token& stop) { serve(queue, stop); });
    }
    queue.submitted.notify_one();
}

void ThreadWorker::awaitIdle(Lane lane) {
    const Queue& queue = lanes_.at(static_cast<std::size_t>(lane));
    std::unique_lock lock{mutex_};
    finished_.wait(lock, [&] { return queue.jobs.empty() && queue.running == 0; });
}

void ThreadWorker::deliver() {
    eventfd_t count = 0;
    if (eventfd_read(event_, &count) != 0) {
        return;
    }
    std::unique_lock lock{mutex_};
    const std::vector<Job> jobs = std::exchange(done_, {});
    lock.unlock();
    for (const Job& job : jobs) {
        try {
            if (!job.cancelled.stop_requested()) {
                job.finish();
            }
        } catch (const std::exception& fault) {
            onFault_(fault.what());  // A fault met by one player must not end everyone's game.
        }
    }
}

void ThreadWorker::serve(Queue& queue, const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    while (queue.submitted.wait(lock, stop, [&] { return !queue.jobs.empty(); })) {
        Job job = std::move(queue.jobs.front());
        queue.jobs.pop_front();
        ++queue.running;
        lock.unlock();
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
        lock.lock();
        done_.push_back(std::move(job));
        --queue.running;
        finished_.notify_all();
        // Unlocked, since the game thread may be scheduled at once and needs the lock.
        lock.unlock();
        eventfd_write(event_, 1);
        lock.lock();
    }
}

}  // namespace warren
