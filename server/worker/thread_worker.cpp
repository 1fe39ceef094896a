#include "server/worker/thread_worker.hpp"

#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace warren::worker {

ThreadWorker::ThreadWorker(std::function<void(const std::string&)> onFault)
    : onFault_{std::move(onFault)}, event_{eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)} {
    if (event_ < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot start the solver's worker"};
    }
}

ThreadWorker::~ThreadWorker() {
    for (Queue& lane : lanes_) {
        lane.thread = {};
    }
    close(event_);
}

void ThreadWorker::submit(Lane lane, Job job) {
    Queue& queue = lanes_.at(static_cast<std::size_t>(lane));
    if (!queue.thread.joinable()) {
        queue.thread = std::jthread{[this, &queue](const std::stop_token& stop) { serve(queue, stop); }};
    }
    const std::scoped_lock lock{mutex_};
    std::erase_if(queue.jobs, [](const Job& queued) { return queued.cancelled.stop_requested(); });
    queue.jobs.push_back(std::move(job));
    submitted_.notify_all();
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
        if (!job.cancelled.stop_requested()) {
            job.finish();
        }
    }
}

void ThreadWorker::serve(Queue& queue, const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    while (submitted_.wait(lock, stop, [&] { return !queue.jobs.empty(); })) {
        Job job = std::move(queue.jobs.front());
        queue.jobs.pop_front();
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
        eventfd_write(event_, 1);
    }
}

}  // namespace warren::worker
