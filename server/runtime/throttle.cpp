#include "server/runtime/throttle.hpp"

#include <algorithm>

namespace warren {

void Throttle::check(const std::string& who) const {
    const auto found = paidOffAt_.find(who);
    const Duration owed = found == paidOffAt_.end() ? Duration{} : found->second - clock_->now();
    if (owed > credit_ && !who.empty()) {
        throw Refusal{reason_, {}, std::chrono::ceil<std::chrono::seconds>(owed - credit_).count()};
    }
}

void Throttle::charge(const std::string& who, Duration cost) {
    const Time now = clock_->now();
    if (paidOffAt_.size() >= sweepAt_) {
        std::erase_if(paidOffAt_, [now](const auto& entry) { return entry.second <= now; });
        sweepAt_ = (2 * paidOffAt_.size()) + 100;
    }
    Time& paidOff = paidOffAt_.try_emplace(who, now).first->second;
    paidOff = std::max(paidOff, now) + cost;
}

}  // namespace warren
