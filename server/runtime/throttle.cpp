#include "server/runtime/throttle.hpp"

#include <algorithm>

namespace warren {

Duration Throttle::waitOf(const std::string& who, Duration cost) const {
    const auto found = paidOffAt_.find(who);
    return found == paidOffAt_.end() ? Duration{}
                                     : std::max(found->second - clock_->now() + cost - credit_, Duration{});
}

void Throttle::check(const std::string& who) const {
    if (const Duration wait = waitOf(who); wait > Duration{}) {
        throw Refusal{reason_, {}, std::chrono::ceil<std::chrono::seconds>(wait).count()};
    }
}

void Throttle::passOn(const std::string& who, const std::string& heir) {
    const auto debtOf = [this](const std::string& key) {
        const auto found = paidOffAt_.find(key);
        return found == paidOffAt_.end() ? Duration{} : std::max(found->second - clock_->now(), Duration{});
    };
    if (const Duration more = debtOf(who) - debtOf(heir); more > Duration{}) {
        charge(heir, more);
    }
}

void Throttle::charge(const std::string& who, Duration cost) {
    if (who.empty()) {
        return;
    }
    const Time now = clock_->now();
    if (paidOffAt_.size() >= sweepAt_) {
        std::erase_if(paidOffAt_, [now](const auto& entry) { return entry.second <= now; });
        sweepAt_ = (2 * paidOffAt_.size()) + 100;
    }
    Time& paidOff = paidOffAt_.try_emplace(who, now).first->second;
    paidOff = std::max(paidOff, now) + cost;
}

}  // namespace warren
