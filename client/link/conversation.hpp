#pragma once

#include <functional>
#include <optional>

#include "client/link/link.hpp"
#include "common/messages.hpp"
#include "common/wire.hpp"

namespace warren::client {

/// What is said in text, before the messages begin.
struct Credentials {
    /// Only for a server that has asked for one.
    std::string password;
    /// A key that must log in.
    std::string key;
    /// A name and a key to try, either of which may be empty. Nothing for a client that remembers none.
    std::optional<Remember> remembered;
};

/// The client's side of the native protocol: whole messages over a link.
class Conversation {
public:
    /// Sends `hello`, and waits for the server to agree on the protocol. Throws `LinkError`.
    Conversation(Link& link, const Hello& hello, const Credentials& credentials = {},
                 std::chrono::seconds patience = kUsualPatience);

    void send(const ClientMessage& message);
    /// Takes in what has arrived. False if nothing has. Throws `LinkError`.
    bool fetch();
    /// The next message of those taken in. Throws `ProtocolError`.
    [[nodiscard]] std::optional<ServerMessage> next();

    [[nodiscard]] Link& link() const { return *link_; }
    [[nodiscard]] LinkError brokenBy(const ProtocolError& error) const;

private:
    void awaitWelcome();
    /// Adds to `text` until that is `enough`, or the messages begin.
    void readText(std::string& text, const std::function<bool()>& enough);
    /// Logs in, or says what is remembered. Throws `LinkError` if the key is refused.
    void introduce(const Credentials& credentials, std::string& text);
    void awaitBytes();

    Link* link_;
    std::chrono::steady_clock::time_point welcomeDeadline_;
    MessageSplitter splitter_{kLongestServerMessage};
    std::string_view unread_;
};

}  // namespace warren::client
