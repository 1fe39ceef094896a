#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>

#include "common/interface.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/refusal.hpp"

namespace warren {

/// A value, or the refusal that came in its place.
template <typename Value>
class Result {
public:
    Result(Value value) : value_{std::make_unique<Value>(std::move(value))} {}
    Result(Refusal refusal) : refusal_{std::make_unique<const Refusal>(std::move(refusal))} {}

    /// Null if there is a value.
    [[nodiscard]] const Refusal* refusal() const { return refusal_.get(); }

    /// Null if there is a refusal.
    [[nodiscard]] const Value* value() const { return value_.get(); }

    /// Throws the refusal, if there is one.
    [[nodiscard]] Value take() {
        if (const Refusal* refused = refusal()) {
            throw Refusal{*refused};
        }
        return std::move(*value_);
    }

private:
    std::unique_ptr<Value> value_;
    std::unique_ptr<const Refusal> refusal_;
};

/// Where an answer goes. It is called on the game thread, either at once or later.
template <typename Value>
struct Callback {
    /// Set once nobody waits for the answer.
    std::stop_token cancelled;
    std::function<void(Result<Value>)> receive;

    void operator()(Result<Value> result) const {
        if (!cancelled.stop_requested()) {
            receive(std::move(result));
        }
    }

    /// A callback for an earlier step, which goes on with `next`. A refusal in either ends up here.
    template <typename Earlier>
    [[nodiscard]] Callback<Earlier> after(std::function<void(Earlier)> next) const {
        return {cancelled, [*this, next = std::move(next)](Result<Earlier> result) {
                    try {
                        next(result.take());
                    } catch (const Refusal& refusal) {
                        (*this)(refusal);
                    } catch (...) {
                        (*this)(Refusal{Reason::InternalError});
                        throw;
                    }
                }};
    }
};

/// Runs slow work away from the game thread.
class Worker : public Interface {
public:
    /// Lanes never wait for each other, so a long hint holds up neither computer players nor saving, and long
    /// reads hold up no lookup. The first three are shared fairly among the jobs' owners. `Writes` does one
    /// job at a time, in order, and the last two `kReadsAtOnce`.
    enum class Lane : std::uint8_t { Advice, Bots, Replays, Writes, Reads, Lookups };
    static constexpr std::size_t kLanes = 6;
    static constexpr std::size_t kReadsAtOnce = 3;

    // NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.
    /// Whom a job is for.
    struct Owner {
        /// In a fair lane, the jobs of one name run one at a time and in order.
        std::string name{};
        /// Told on the game thread how long the work took, even if it was cancelled meanwhile. May be null.
        std::function<void(Duration)> charge{};
    };

    struct Job {
        /// Once this is set, neither function is started.
        std::stop_token cancelled;
        std::function<void()> work;
        /// Run afterwards, on the game thread, even if `work` threw.
        std::function<void()> finish;
        Owner owner{};
    };
    // NOLINTEND(readability-redundant-member-init)

    virtual void submit(Lane lane, Job job) = 0;
    /// Blocks until the lane has no work left. It finishes no job.
    virtual void awaitIdle(Lane lane) = 0;

    /// Answers with `work(stop_token)`, or with the `Refusal` that it throws. The work must share nothing
    /// that changes.
    template <typename Value>
    void compute(Lane lane, Owner owner, auto work, const Callback<Value>& done) {
        const auto result = std::make_shared<Result<Value>>(Refusal{Reason::InternalError});
        auto run = [result, work = std::move(work), stop = done.cancelled] {
            try {
                *result = work(stop);
            } catch (const Refusal& refusal) {
                *result = refusal;
            }
        };
        submit(lane, {done.cancelled, std::move(run), [result, done] { done(std::move(*result)); },
                      std::move(owner)});
    }

    /// Lets go of something that takes long to free.
    void discard(std::shared_ptr<const void> large) {
        submit(Lane::Replays, {{}, [large = std::move(large)]() mutable { large.reset(); }, [] {}});
    }
};

/// One pending job. It is cancelled when its owner is destroyed, so its callback may refer to the owner.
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
    void start(Worker& worker, Worker::Lane lane, const Work& work, const Finish& finish,
               Worker::Owner owner = {}) {
        const std::stop_token token = begin();
        const auto result = std::make_shared<decltype(work(token))>();
        worker.submit(lane, {token, [=] { *result = work(token); },
                             [this, result, finish] {
                                 cancel();
                                 finish(std::move(*result));
                             },
                             std::move(owner)});
    }

    /// For a job that runs elsewhere: cancels the last one, and returns the new one's token.
    [[nodiscard]] std::stop_token begin() {
        cancel();
        source_ = std::stop_source{};
        return source_.get_token();
    }

    void cancel() {
        source_.request_stop();
        source_ = std::stop_source{std::nostopstate};
    }

    [[nodiscard]] bool isRunning() const { return source_.stop_possible(); }

private:
    std::stop_source source_{std::nostopstate};
};

}  // namespace warren
