#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/runtime/job_queue.hpp"
#include "server/runtime/worker.hpp"

namespace warren {

/// Threads for each lane, started when they are first needed. It must outlive the tasks given to it.
class ThreadWorker final : public Worker {
public:
    /// `onFault` hears what a job threw, on the game thread.
    explicit ThreadWorker(std::function<void(const std::string&)> onFault);
    ThreadWorker(const ThreadWorker&) = delete;
    ThreadWorker(ThreadWorker&&) = delete;
    ThreadWorker& operator=(const ThreadWorker&) = delete;
    ThreadWorker& operator=(ThreadWorker&&) = delete;
    ~ThreadWorker() override;

    void submit(Lane lane, Job job) override;
    void awaitIdle(Lane lane) override;

    /// Readable while there are results to deliver.
    [[nodiscard]] int descriptor() const { return event_; }
    /// Finishes the jobs whose work is done, for one time slice. For the game thread.
    void deliver();

private:
    struct Queue {
        Queue(bool isFair, std::size_t most) : jobs{isFair}, givesWay{isFair}, mostThreads{most} {}

        JobQueue jobs;
        /// Its jobs compute for long, and must not keep the game thread from a core that they share.
        bool givesWay;
        std::size_t mostThreads;
        std::condition_variable_any submitted;
        std::vector<std::jthread> threads;
    };

    struct Done {
        Job job;
        Duration took{};
    };

    void finish(const Done& done);
    void serve(Queue& queue, const std::stop_token& stop);

    std::function<void(const std::string&)> onFault_;
    int event_;
    std::mutex mutex_;
    std::condition_variable finished_;
    std::deque<Done> done_;
    // A fair lane has two threads, so that one is free for others while an owner's long job runs.
    std::array<Queue, kLanes> lanes_{
        {{true, 2}, {true, 2}, {true, 2}, {false, 1}, {false, kReadsAtOnce}, {false, kReadsAtOnce}}};
};

}  // namespace warren
