#pragma once

#include <string>
#include <unordered_map>

#include "common/messages.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::net {

/// Where to listen.
struct Binding {
    std::string address = "127.0.0.1";
    /// 0 picks a free one.
    std::uint16_t port = kDefaultPort;
};

struct Limits {
    std::size_t players = 0;
    /// 0 for no limit, on the rate of connections too.
    std::size_t playersPerAddress = 64;
};

/// Raises this process's limit on descriptors as far as it may, and returns how many players that allows.
[[nodiscard]] std::size_t playersThatDescriptorsAllow();

/// Counts who is connected, and decides who may be.
class Admission {
public:
    Admission(Limits limits, const Alarms& alarms);

    /// Counts the newcomer in. Returns its own copy of the address, which lasts until they leave. Throws
    /// `Refusal`.
    const std::string& enter(const std::string& address);
    void leave(const std::string& address);
    [[nodiscard]] std::size_t players() const { return players_; }

private:
    Limits limits_;
    Throttle rate_;
    std::size_t players_ = 0;
    std::unordered_map<std::string, std::size_t> playersByAddress_;
};

}  // namespace warren::net
