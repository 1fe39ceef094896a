#pragma once

#include <string>
#include <unordered_map>

#include "server/runtime/clock.hpp"
#include "server/runtime/refusal.hpp"

namespace warren {

/// A rate limit for each key, such as an address. Each use costs some time, and passing time pays that off.
/// Whoever owes more than the credit must wait.
class Throttle {
public:
    Throttle(Duration credit, Reason reason) : credit_{credit}, reason_{reason} {}

    /// Throws a `Refusal` that says how long to wait.
    void check(const std::string& who, Time now) const;
    /// A negative cost is a refund.
    void charge(const std::string& who, Time now, Duration cost);

private:
    Duration credit_;
    Reason reason_;
    std::unordered_map<std::string, Time> paidOffAt_;
    std::size_t sweepAt_ = 0;
};

}  // namespace warren
