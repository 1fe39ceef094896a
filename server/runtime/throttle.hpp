#pragma once

#include <string>
#include <unordered_map>

#include "server/runtime/clock.hpp"
#include "server/runtime/refusal.hpp"

namespace warren {

/// A rate limit for each key, such as an address. Each use costs some time, and passing time pays that off.
/// Whoever owes more than the credit must wait. The empty key, which stands for no limit, never waits.
class Throttle {
public:
    /// `reason` is for `check`.
    Throttle(const Alarms& clock, Duration credit, Reason reason = Reason::InternalError)
        : clock_{&clock}, credit_{credit}, reason_{reason} {}

    /// Zero if they need not wait. With a `cost`, it is the wait until that fits into the credit too.
    [[nodiscard]] Duration waitOf(const std::string& who, Duration cost = {}) const;
    /// Throws a `Refusal` that says how long to wait.
    void check(const std::string& who) const;
    void charge(const std::string& who, Duration cost);
    /// Has `heir` owe at least as much as `who` does.
    void passOn(const std::string& who, const std::string& heir);

private:
    const Alarms* clock_;
    Duration credit_;
    Reason reason_;
    std::unordered_map<std::string, Time> paidOffAt_;
    std::size_t sweepAt_ = 0;
};

/// Slows the guessing of a secret: after ten wrong guesses, one in 3 seconds.
class GuessLimit {
public:
    GuessLimit(const Alarms& clock, Reason reason) : throttle_{clock, (kBurst - 1) * kCost, reason} {}

    /// Throws a `Refusal` that says how long to wait.
    void check(const std::string& who) const { throttle_.check(who); }
    void noteWrong(const std::string& who) { throttle_.charge(who, kCost); }

private:
    static constexpr int kBurst = 10;
    static constexpr std::chrono::seconds kCost{3};

    Throttle throttle_;
};

}  // namespace warren
