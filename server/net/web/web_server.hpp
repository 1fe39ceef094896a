#pragma once

#include "server/net/server_parts.hpp"
#include "server/net/tcp/listener.hpp"
#include "server/net/web/site.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::net {

/// Answers HTTP requests for the page, and makes connections of its WebSockets.
class WebServer : public Interface {
public:
    /// Throws as `Listener` does, and `std::invalid_argument` if `trustedProxy` is neither empty nor an
    /// address.
    WebServer(ServerParts parts, const Binding& binding, std::optional<PublicUrl> publicUrl,
              const std::string& trustedProxy);

    [[nodiscard]] Tcp::endpoint endpoint() const { return listener_.endpoint(); }
    /// Takes no more requests.
    void close() { listener_.close(); }

private:
    class Exchange;

    /// Whom a request counts against. Nothing if the proxy names something that is no address.
    [[nodiscard]] std::optional<asio::ip::address> clientOf(const asio::ip::address& peer,
                                                            const std::string& forwardedFor);

    ServerParts parts_;
    std::optional<asio::ip::address> trustedProxy_;
    Throttle requests_;
    Listener listener_;
    Site site_;
    bool hasWarnedOfProxy_ = false;
};

}  // namespace warren::net
