#pragma once

#include "server/net/connections.hpp"
#include "server/net/handshakes.hpp"
#include "server/net/public_address.hpp"
#include "server/net/tcp/tcp_transport.hpp"

namespace warren::net {

/// What the web and SSH servers share with the rest. All of it outlives them.
struct ServerParts {
    Executor executor;
    SocketPoller* poller;
    Connections* connections;
    Handshakes* handshakes;
    PublicAddress* publicAddress;
    const app::Entrances* entrances;
    bool limitsAddresses;

    [[nodiscard]] ConnectionContext& context() const { return connections->context(); }
    /// The key for a `Throttle`.
    [[nodiscard]] std::string payerOf(const std::string& address) const {
        return limitsAddresses ? address : "";
    }
};

}  // namespace warren::net
