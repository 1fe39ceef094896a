#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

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
    /// Finishes the jobs whose work is done. For the game thread.
    void deliver();

private:
    struct Queue {
        std::deque<Job> jobs;
        std::size_t running = 0;
        std::condition_variable_any submitted;
        std::vector<std::jthread> threads;
    };

    void serve(Queue& queue, const std::stop_token& stop);

    std::function<void(const std::string&)> onFault_;
    int event_;
    std::mutex mutex_;
    std::condition_variable finished_;
    std::vector<Job> done_;
    std::array<Queue, 5> lanes_;
};

}  // namespace warren
