#pragma once

#include <string>
#include <unordered_map>

#include "server/runtime/clock.hpp"
#include "server/runtime/refusal.hpp"

namespace warren {

/// A rate limit for each key, such as an address. Each use costs some time, and passing time pays that off.
/// Whoever owes more than the credit must wait. The empty key, which is local play, never waits.
class Throttle {
public:
    Throttle(const Alarms& clock, Duration credit, Reason reason)
        : clock_{&clock}, credit_{credit}, reason_{reason} {}

    /// Throws a `Refusal` that says how long to wait.
    void check(const std::string& who) const;
    /// A negative cost is a refund.
    void charge(const std::string& who, Duration cost);

private:
    const Alarms* clock_;
    Duration credit_;
    Reason reason_;
    std::unordered_map<std::string, Time> paidOffAt_;
    std::size_t sweepAt_ = 0;
};

}  // namespace warren
