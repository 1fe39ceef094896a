#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/session/alarms.hpp"

namespace warren::session {

/// What a host has decided for their server.
struct HouseRules {
    /// The message of the day: printable lines.
    std::vector<std::string> notice;
    /// `hashOf` the password; empty for none.
    std::string passwordHash;
    std::size_t mostRooms = SIZE_MAX;
    /// In the lobby; zero for no limit.
    Duration longestIdle{};
};

constexpr std::chrono::seconds kTimeForPassword{60};

}  // namespace warren::session
