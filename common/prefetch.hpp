#pragma once

#include <cstddef>

namespace warren {

/// Asks the processor to start loading some bytes. They are never read, so they need not exist.
inline void prefetch(const void* start, std::size_t size) {
    constexpr std::size_t kCacheLine = 64;
    for (std::size_t offset = 0; start != nullptr && offset < size; offset += kCacheLine) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-bounds-pointer-arithmetic): only an address is wanted.
        __builtin_prefetch(static_cast<const char*>(start) + offset);
    }
}

}  // namespace warren
