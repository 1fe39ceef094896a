#include "server/game/solve/search_budget.hpp"

#include <utility>

namespace warren::game {
namespace {

constexpr std::chrono::milliseconds kBetweenReports{200};

}  // namespace

SearchBudget::SearchBudget(Clock::duration time, std::stop_token stop, Watcher watcher)
    : deadline_{Clock::now() + time},
      stop_{std::move(stop)},
      watcher_{std::move(watcher)},
      nextReport_{Clock::now() + kBetweenReports} {}

SearchBudget SearchBudget::ofSteps(long long steps) {
    SearchBudget budget;
    budget.stepsLeft_ = steps;
    return budget;
}

SearchBudget SearchBudget::share(int parts) {
    check();
    SearchBudget part = ofSteps(stepsLeft_ / parts);
    part.parent_ = this;
    part.spent_ = spent_;
    if (deadline_) {
        const Clock::time_point now = Clock::now();
        part.deadline_ = now + (*deadline_ - now) / parts;
    }
    return part;
}

void SearchBudget::check() {
    const long long steps = std::exchange(unchecked_, 0);
    const Clock::time_point now = Clock::now();
    stepsLeft_ -= steps;
    const bool parentSpent = parent_ != nullptr && !parent_->spend(static_cast<std::size_t>(steps));
    spent_ = spent_ || parentSpent || stepsLeft_ <= 0 || stop_.stop_requested() ||
             (deadline_ && now >= *deadline_);
    if (watcher_ && now >= nextReport_) {
        nextReport_ = now + kBetweenReports;
        watcher_(progress_);
    }
}

}  // namespace warren::game
