#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "server/runtime/worker.hpp"

namespace warren {

/// The jobs that wait in one lane. If it is fair, the owner who has had the least time goes next, so many
/// jobs from one address delay that address alone. Otherwise they go in order.
class JobQueue {
public:
    explicit JobQueue(bool isFair) : isFair_{isFair} {}

    void push(Worker::Job job);
    /// How many could be started now.
    [[nodiscard]] std::size_t startable() const;
    [[nodiscard]] std::size_t running() const { return running_; }
    /// One must be startable.
    [[nodiscard]] Worker::Job start();
    /// For each job that was started.
    void noteDone(const Worker::Job& job, Duration took);

private:
    struct Share {
        std::deque<Worker::Job> jobs;
        Duration served{};
        std::size_t sweepAt = 0;
    };
    using Shares = std::unordered_map<std::string, Share>;

    bool isFair_;
    std::deque<Worker::Job> inOrder_;
    /// Only the owners who have jobs.
    Shares shares_;
    /// Those of them with none running, by the time served.
    std::multimap<Duration, Shares::value_type*> ready_;
    /// What an owner who had been here all along would have been served. A newcomer counts from here.
    Duration served_{};
    std::size_t running_ = 0;
};

}  // namespace warren
