#pragma once

#include <string>

#include "server/app/app.hpp"
#include "server/net/pass_times.hpp"
#include "server/storage/commit_gate.hpp"

namespace warren::net {

/// Totals since the start.
struct Statistics {
    std::uint64_t admitted = 0;
    std::uint64_t refused = 0;
    std::uint64_t webRequests = 0;
    std::uint64_t webSockets = 0;
    std::uint64_t sshSessions = 0;
    std::uint64_t bytesReceived = 0;
    std::uint64_t bytesSent = 0;
    PassTimes passes;
};

/// In Prometheus's text format. It holds nothing that a user wrote, and costs the same however many play.
[[nodiscard]] std::string metricsText(const app::App& app, const Statistics& statistics,
                                      std::size_t connections, std::size_t handshakes,
                                      const storage::CommitGate& gate);

}  // namespace warren::net
