#include "server/net/pass_times.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace warren::net {

void PassTimes::endPass() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    const std::chrono::nanoseconds now =
        std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
    if (const std::chrono::nanoseconds start = std::exchange(lastEnd_, now); start.count() != 0) {
        const double seconds = std::chrono::duration<double>{now - start}.count();
        ++counts_.at(static_cast<std::size_t>(std::ranges::lower_bound(kBounds, seconds) - kBounds.begin()));
        total_ += seconds;
        longest_ = std::max(longest_, seconds);
    }
}

}  // namespace warren::net
