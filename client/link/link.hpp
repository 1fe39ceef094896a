#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <string_view>

#include "client/poller.hpp"
#include "common/interface.hpp"

namespace warren::client {

/// How long a server has to accept a connection, and then to answer it.
constexpr std::chrono::seconds kUsualPatience{10};

/// The server cannot be reached or understood, or has gone. `what()` gives the cause and what to try.
class LinkError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// It worked, and then it broke off.
class LinkLost : public LinkError {
public:
    using LinkError::LinkError;
};

/// The server asked for a password, and did not get the right one.
class PasswordWanted : public LinkError {
public:
    using LinkError::LinkError;
};

/// A stream of bytes to a server and back. No call waits.
class Link : public Interface {
public:
    /// Queues the bytes.
    virtual void send(std::string_view bytes) = 0;
    /// Some of what was queued has yet to be taken by the server.
    [[nodiscard]] virtual bool isBehind() const = 0;
    /// Moves what can be moved, and returns what has arrived, which is valid until the next call.
    /// Throws `LinkLost` once the stream has ended.
    virtual std::string_view receive() = 0;
    virtual void prepare(Poller& poller) = 0;
    /// For messages: "example.org:7420".
    [[nodiscard]] virtual std::string serverName() const = 0;
};

/// Returns when the link may have something, or at the deadline. Throws `LinkError` once that has passed.
void waitOn(Link& link, std::chrono::steady_clock::time_point deadline);

/// Throws `LinkError` if `text`, which is all that the server has sent, cannot be Warren's greeting.
void checkGreeting(const Link& link, std::string_view text, bool isLineWhole, std::size_t longest);

}  // namespace warren::client
