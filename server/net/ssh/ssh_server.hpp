#pragma once

#include "server/net/server_parts.hpp"
#include "server/net/ssh/ssh_session.hpp"
#include "server/net/tcp/listener.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::net {

/// Takes SSH clients through their login, and makes connections of their sessions.
class SshServer : public Interface {
public:
    /// Throws as `Listener` and `loadHostKey` do.
    SshServer(ServerParts parts, const Binding& binding, const std::string& dataFolder);

    [[nodiscard]] Tcp::endpoint endpoint() const { return listener_.endpoint(); }
    /// Takes no more clients.
    void close() { listener_.close(); }

private:
    class Login;

    ServerParts parts_;
    Listener listener_;
    std::unique_ptr<SshHost> host_;
    std::string secret_;
    /// For the game thread's time that each address has taken in logins.
    Throttle work_;
};

}  // namespace warren::net
