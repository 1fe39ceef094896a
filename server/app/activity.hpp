#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "server/players/person.hpp"

namespace warren::app {

/// Something that a visitor has done, and the operator may need to look up.
struct Activity {
    enum class Kind : std::uint8_t { Joined, Watched, Kicked, Claimed, LoggedIn, Published };

    Kind kind = Kind::Joined;
    players::Person person;
    /// Or the game that was published.
    std::string room{};  // NOLINT(readability-redundant-member-init): may be left out.
    /// Who kicked them.
    std::string host{};  // NOLINT(readability-redundant-member-init): may be left out.
};

using ActivityLog = std::function<void(const Activity&)>;

}  // namespace warren::app
