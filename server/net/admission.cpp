#include "server/net/admission.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "server/runtime/refusal.hpp"

namespace warren::net {
namespace {

constexpr std::size_t kConnectionsInBurst = 300;
constexpr std::chrono::milliseconds kCostOfConnection{50};

}  // namespace

std::size_t playersThatDescriptorsAllow() {
    // For the server's own use, and for telling those who are turned away.
    constexpr rlim_t kSpare = 64;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (const rlimit raised{limit.rlim_max, limit.rlim_max}; setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        limit = raised;
    }
    return std::max(limit.rlim_cur, kSpare + 1) - kSpare;
}

// An address can always fill its places at once, as a class does after a restart.
Admission::Admission(Limits limits, const Alarms& alarms)
    : limits_{limits},
      rate_{alarms, kCostOfConnection * (std::max(kConnectionsInBurst, limits.playersPerAddress) - 1),
            Reason::ConnectingTooOften} {}

const std::string& Admission::enter(const std::string& address) {
    if (players_ >= limits_.players) {
        throw Refusal{Reason::ServerFull, {}, static_cast<long long>(limits_.players)};
    }
    if (limits_.playersPerAddress != 0) {
        const auto fromThere = playersByAddress_.find(address);
        if (fromThere != playersByAddress_.end() && fromThere->second >= limits_.playersPerAddress) {
            throw Refusal{Reason::TooManyConnections, {}, static_cast<long long>(limits_.playersPerAddress)};
        }
        rate_.check(address);
        rate_.charge(address, kCostOfConnection);
    }
    auto& [kept, count] = *playersByAddress_.try_emplace(address).first;
    ++count;
    ++players_;
    return kept;
}

void Admission::leave(const std::string& address) {
    --players_;
    if (const auto entry = playersByAddress_.find(address); --entry->second == 0) {
        playersByAddress_.erase(entry);
    }
}

}  // namespace warren::net
