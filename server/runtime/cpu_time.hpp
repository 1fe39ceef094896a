#pragma once

#include <chrono>
#include <ctime>

namespace warren {

/// How long the calling thread has had a processor. Reading it is a system call.
[[nodiscard]] inline std::chrono::nanoseconds threadCpuTime() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
}

}  // namespace warren
