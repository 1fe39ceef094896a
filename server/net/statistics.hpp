#pragma once

#include <cstdint>

namespace warren::net {

/// Totals since the start.
struct Statistics {
    std::uint64_t admitted = 0;
    std::uint64_t refused = 0;
    std::uint64_t bytesReceived = 0;
    std::uint64_t bytesSent = 0;
};

}  // namespace warren::net
