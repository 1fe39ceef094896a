#pragma once

#include "server/runtime/throttle.hpp"
#include "server/runtime/worker.hpp"

namespace warren {

/// Each address's share of one of the worker's fair lanes: half a minute at once, and then half of one
/// thread.
class WorkBudget {
public:
    explicit WorkBudget(const Alarms& clock) : used_{clock, kCostOfWork * std::chrono::seconds{30}} {}

    /// Zero if the address may start a job now.
    [[nodiscard]] Duration waitOf(const std::string& address) const { return used_.waitOf(address); }
    /// For a job whose time is to be charged to that address.
    [[nodiscard]] Worker::Owner ownerFor(const std::string& address) {
        return {address, [this, address](Duration took) { used_.charge(address, kCostOfWork * took); }};
    }

private:
    static constexpr int kCostOfWork = 2;

    Throttle used_;
};

}  // namespace warren
