#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace warren::net {

/// A histogram of the game thread's CPU time from the end of one pass of the loop to the end of the next.
class PassTimes {
public:
    /// The buckets' upper bounds, in seconds.
    static constexpr std::array kBounds{0.0001, 0.0005, 0.001, 0.002, 0.003, 0.005,
                                        0.01,   0.02,   0.05,  0.1,   1.0};

    /// On the game thread. The first call only starts the first pass.
    void endPass();

    /// Not cumulative. The last is for the passes beyond every bound.
    [[nodiscard]] const auto& counts() const { return counts_; }
    [[nodiscard]] double totalSeconds() const { return total_; }
    [[nodiscard]] double longestSeconds() const { return longest_; }

private:
    std::chrono::nanoseconds lastEnd_{};
    std::array<std::uint64_t, kBounds.size() + 1> counts_{};
    double total_ = 0;
    double longest_ = 0;
};

}  // namespace warren::net
