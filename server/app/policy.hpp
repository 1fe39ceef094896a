#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/runtime/clock.hpp"

namespace warren::app {

/// What a host has decided for their server.
struct ServerPolicy {
    /// False for the server inside `warren`, where nobody else can come.
    bool isOnline = true;
    /// The message of the day: printable lines.
    std::vector<std::string> notice{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// `hashOf` the password; empty for none.
    std::string passwordHash{};  // NOLINT(readability-redundant-member-init): may be left out.
    std::size_t mostRooms = SIZE_MAX;
    /// False lifts every limit that is counted by address.
    bool limitsAddresses = true;
    /// In the lobby; zero for no limit.
    Duration longestIdle{};
    /// How long an unfinished game is kept after it was last played.
    std::chrono::seconds keepFor = std::chrono::days{30};
    /// Claimed names may keep drafts, and publish games.
    bool allowsPublishing = false;
};

}  // namespace warren::app
