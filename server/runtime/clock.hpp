#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace warren {

using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
using Date = std::chrono::system_clock::time_point;

// Both are passed in, so that tests can move time.
using Clock = std::function<Time()>;
using Calendar = std::function<Date()>;

/// "2026-12-25", in UTC.
[[nodiscard]] std::string dayOf(Date date);

}  // namespace warren
