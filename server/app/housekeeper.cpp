#include "server/app/housekeeper.hpp"

#include <utility>

namespace warren::app {

Housekeeper::Housekeeper(storage::Store& store, const ServerPolicy& policy, Alarms& alarms, Calendar calendar)
    : store_{&store}, policy_{&policy}, alarms_{&alarms}, calendar_{std::move(calendar)} {
    next_.setFor(alarms.now());
}

// A failure is reported by whoever saves next, and the next round tries again.
void Housekeeper::expire() {
    using namespace std::chrono_literals;
    const auto finish = [this](Result<std::size_t> expired) {
        const bool mayBeMore = expired.refusal() == nullptr && expired.take() > 0;
        next_.setFor(alarms_->now() + (mayBeMore ? Duration{100ms} : Duration{1h}));
    };
    store_->rooms().expire(calendar_() - policy_->keepFor, {task_.begin(), finish});
}

}  // namespace warren::app
