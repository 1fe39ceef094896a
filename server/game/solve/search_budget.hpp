#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>

namespace warren::game {

struct Progress {
    /// From 1.
    int level = 1;
    std::optional<long long> best;
    long long lowerBound = 0;
};

/// How much work a search may still do. Searches count their steps, a few nanoseconds each, and stop with
/// what they have when told to.
class SearchBudget {
public:
    using Clock = std::chrono::steady_clock;
    using Watcher = std::function<void(const Progress&)>;

    /// `watcher` is called a few times a second.
    explicit SearchBudget(Clock::duration time, std::stop_token stop = {}, Watcher watcher = {});
    /// Takes no notice of the clock, so a result depends on nothing but the input.
    [[nodiscard]] static SearchBudget ofSteps(long long steps);

    /// One part in `parts` of what is left. What it spends counts here too, so it must not outlive this.
    [[nodiscard]] SearchBudget share(int parts);

    /// False once there is no more.
    bool spend(std::size_t steps) {
        unchecked_ += static_cast<long long>(steps);
        if (unchecked_ >= kStepsBetweenChecks) {
            check();
        }
        return !spent_;
    }

    [[nodiscard]] bool isSpent() const { return spent_; }
    [[nodiscard]] Progress& progress() { return parent_ != nullptr ? parent_->progress() : progress_; }

private:
    static constexpr long long kStepsBetweenChecks = 20'000;

    SearchBudget() = default;
    void check();

    SearchBudget* parent_ = nullptr;
    std::optional<Clock::time_point> deadline_;
    long long stepsLeft_ = std::numeric_limits<long long>::max();
    long long unchecked_ = 0;
    bool spent_ = false;
    std::stop_token stop_;
    Watcher watcher_;
    Clock::time_point nextReport_;
    Progress progress_;
};

}  // namespace warren::game
