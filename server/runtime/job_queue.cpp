#include "server/runtime/job_queue.hpp"

#include <utility>

namespace warren {

void JobQueue::push(Worker::Job job) {
    if (!isFair_) {
        inOrder_.push_back(std::move(job));
        return;
    }
    const auto [entry, isNew] = shares_.try_emplace(job.owner.name);
    Share& share = entry->second;
    if (isNew) {
        share.served = served_;
        ready_.emplace(served_, &*entry);
    }
    // A search that nobody waits for still holds a copy of its world.
    if (share.jobs.size() >= share.sweepAt) {
        std::erase_if(share.jobs,
                      [](const Worker::Job& queued) { return queued.cancelled.stop_requested(); });
        share.sweepAt = (2 * share.jobs.size()) + 1;
    }
    share.jobs.push_back(std::move(job));
}

std::size_t JobQueue::startable() const {
    return isFair_ ? ready_.size() : inOrder_.size();
}

Worker::Job JobQueue::start() {
    std::deque<Worker::Job>* jobs = &inOrder_;
    if (isFair_) {
        Share& share = ready_.extract(ready_.begin()).mapped()->second;
        jobs = &share.jobs;
    }
    Worker::Job job = std::move(jobs->front());
    jobs->pop_front();
    ++running_;
    return job;
}

void JobQueue::noteDone(const Worker::Job& job, Duration took) {
    --running_;
    if (!isFair_) {
        return;
    }
    // Otherwise owners who come and go, one job at a time, could keep one with many waiting for ever.
    served_ += took / static_cast<Duration::rep>(shares_.size());
    const auto entry = shares_.find(job.owner.name);
    if (entry->second.jobs.empty()) {
        shares_.erase(entry);
    } else {
        ready_.emplace(entry->second.served += took, &*entry);
    }
}

}  // namespace warren
