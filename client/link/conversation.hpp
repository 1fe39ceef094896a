#pragma once

#include <optional>

#include "client/link/link.hpp"
#include "common/messages.hpp"
#include "common/wire.hpp"

namespace warren::client {

/// The client's side of the native protocol: whole messages over a link.
class Conversation {
public:
    /// Sends `hello`, and waits for the server to agree on the protocol. Throws `LinkError`.
    Conversation(Link& link, const Hello& hello, std::chrono::seconds patience = kUsualPatience);

    void send(const ClientMessage& message);
    /// Takes in what has arrived. False if nothing has. Throws `LinkError`.
    bool fetch();
    /// The next message of those taken in. Throws `ProtocolError`.
    [[nodiscard]] std::optional<ServerMessage> next();

    [[nodiscard]] Link& link() const { return *link_; }
    [[nodiscard]] LinkError brokenBy(const ProtocolError& error) const;

private:
    void awaitWelcome();
    void skipGreeting();
    void awaitBytes();

    Link* link_;
    std::chrono::steady_clock::time_point welcomeDeadline_;
    MessageSplitter splitter_{kLongestServerMessage};
    std::string_view unread_;
};

}  // namespace warren::client
