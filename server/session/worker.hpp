#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>

#include "common/interface.hpp"

namespace warren::session {

/// Runs slow work away from the thread that runs the games.
class Worker : public Interface {
public:
    /// Each lane does one job at a time, in order. A long hint must not make computer players stand still.
    enum class Lane : std::uint8_t { Advice, Bots };

    struct Job {
        /// Once this is set, neither function is started.
        std::stop_token cancelled;
        std::function<void()> work;
        /// Run afterwards, on the games' thread, even if `work` threw.
        std::function<void()> finish;
    };

    virtual void submit(Lane lane, Job job) = 0;
};

/// One job at a time on a worker. It ends with its owner, so what finishes it may safely refer to that.
class Task {
public:
    Task() = default;
    Task(const Task&) = delete;
    Task(Task&&) = delete;
    Task& operator=(const Task&) = delete;
    Task& operator=(Task&&) = delete;
    ~Task() { cancel(); }

    /// `work(stop_token)` must share nothing that changes. `finish` gets its result, or an empty one if it
    /// threw.
    template <typename Work, typename Finish>
    void start(Worker& worker, Worker::Lane lane, const Work& work, const Finish& finish) {
        cancel();
        source_ = std::stop_source{};
        const std::stop_token token = source_.get_token();
        const auto result = std::make_shared<decltype(work(token))>();
        worker.submit(lane, {token, [=] { *result = work(token); },
                             [this, result, finish] {
                                 cancel();
                                 finish(std::move(*result));
                             }});
    }

    void cancel() {
        source_.request_stop();
        source_ = std::stop_source{std::nostopstate};
    }

    [[nodiscard]] bool isRunning() const { return source_.stop_possible(); }

private:
    std::stop_source source_{std::nostopstate};
};

}  // namespace warren::session
