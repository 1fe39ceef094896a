#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "server/session/alarms.hpp"

namespace warren::session {

/// Slows down whoever does something too often. Each deed runs up a debt of time, which passing time pays
/// off; past the credit, they must wait.
class Throttle {
public:
    explicit Throttle(Duration credit) : credit_{credit} {}

    /// Throws a `Refusal` that gives `complaint`, and how long to wait.
    void check(const std::string& who, Time now, std::string_view complaint) const;
    /// A negative cost is a refund.
    void charge(const std::string& who, Time now, Duration cost);

private:
    Duration credit_;
    std::unordered_map<std::string, Time> paidOffAt_;
    std::size_t sweepAt_ = 0;
};

}  // namespace warren::session
