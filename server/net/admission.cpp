#include "server/net/admission.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>

namespace warren::net {

std::size_t playersThatDescriptorsAllow() {
    // For the server's own use, and for telling those who are turned away.
    constexpr rlim_t kSpare = 32;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (const rlimit raised{limit.rlim_max, limit.rlim_max}; setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        limit = raised;
    }
    return std::max(limit.rlim_cur, kSpare + 1) - kSpare;
}

std::optional<std::string> Admission::enter(const std::string& address) {
    if (players_ >= limits_.players) {
        return fmt::format("This server is full (its limit is {}). Try again later.", limits_.players);
    }
    std::size_t& fromThere = playersByAddress_[address];
    if (limits_.playersPerAddress != 0 && fromThere >= limits_.playersPerAddress) {
        return fmt::format(
            "Too many connections from your address (the limit is {}). Close one and try again.",
            limits_.playersPerAddress);
    }
    ++fromThere;
    ++players_;
    return std::nullopt;
}

void Admission::leave(const std::string& address) {
    --players_;
    if (--playersByAddress_[address] == 0) {
        playersByAddress_.erase(address);
    }
}

}  // namespace warren::net
