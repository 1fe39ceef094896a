#pragma once

#include <string>
#include <utility>
#include <vector>

namespace warren::net {

/// Output buffers, lent for one answer at a time. A waiting player then holds none, and the few that are in
/// use stay in the processor's cache.
class BufferPool {
public:
    [[nodiscard]] std::string lend() {
        if (spare_.empty()) {
            return "";
        }
        std::string buffer = std::move(spare_.back());
        spare_.pop_back();
        return buffer;
    }

    /// Leaves `buffer` empty, and without memory.
    void takeBack(std::string& buffer) {
        if (spare_.size() < kMostSpare && buffer.capacity() <= kLargestKept) {
            buffer.clear();
            spare_.emplace_back().swap(buffer);
        } else {
            std::string{}.swap(buffer);
        }
    }

private:
    static constexpr std::size_t kMostSpare = 128;
    static constexpr std::size_t kLargestKept = std::size_t{8} << 10U;

    std::vector<std::string> spare_;
};

}  // namespace warren::net
