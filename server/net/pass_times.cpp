#include "server/net/pass_times.hpp"

#include <algorithm>
#include <utility>

#include "server/runtime/cpu_time.hpp"

namespace warren::net {

void PassTimes::endPass() {
    const std::chrono::nanoseconds now = threadCpuTime();
    if (const std::chrono::nanoseconds start = std::exchange(lastEnd_, now); start.count() != 0) {
        const double seconds = std::chrono::duration<double>{now - start}.count();
        ++counts_.at(static_cast<std::size_t>(std::ranges::lower_bound(kBounds, seconds) - kBounds.begin()));
        total_ += seconds;
        longest_ = std::max(longest_, seconds);
    }
}

}  // namespace warren::net
