#include "server/runtime/throttle.hpp"

#include <algorithm>

namespace warren {

void Throttle::check(const std::string& who, Time now) const {
    const auto found = paidOffAt_.find(who);
    if (found != paidOffAt_.end() && found->second - now > credit_) {
        throw Refusal{
            reason_, {}, std::chrono::ceil<std::chrono::seconds>(found->second - now - credit_).count()};
    }
}

void Throttle::charge(const std::string& who, Time now, Duration cost) {
    if (paidOffAt_.size() >= sweepAt_) {
        std::erase_if(paidOffAt_, [now](const auto& entry) { return entry.second <= now; });
        sweepAt_ = (2 * paidOffAt_.size()) + 100;
    }
    Time& paidOff = paidOffAt_.try_emplace(who, now).first->second;
    paidOff = std::max(paidOff, now) + cost;
}

}  // namespace warren
