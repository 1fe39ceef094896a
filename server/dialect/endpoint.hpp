#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/dialect/dialect.hpp"
#include "server/session/session.hpp"

namespace warren::dialect {

/// The server's side of one connection, as bytes in and bytes out. A socket and local play drive the
/// same class.
class Endpoint {
public:
    /// Input waits while this much output does, so a client that does not read only holds up itself.
    static constexpr std::size_t kHighWater = std::size_t{32} << 10U;

    /// The greeting is the first output. `wake` is called, once until the next `takeOutput`, when something
    /// other than this client's input has led to more. It must only arrange for that call, not make it.
    Endpoint(session::Hub& hub, session::Origin origin, std::function<void()> wake);

    /// Input is about to be offered.
    void prefetch() const;
    /// An empty string whose memory the next output may use.
    void lendBuffer(std::string buffer);
    /// Takes what it can from the front of `input`. Offer the rest again after `takeOutput`.
    void receive(std::string_view& input);
    /// Does nothing while it is busy: call it again when woken.
    void endInput();
    /// It takes no input until it has woken its caller.
    [[nodiscard]] bool isBusy() const;
    /// Ends the visit because the server is stopping.
    void dismiss(std::string_view reason);

    /// Replaces `bytes` with all that is ready to be sent. Call it when the last lot has gone.
    void takeOutput(std::string& bytes);
    /// Bytes to send ahead of the last output, which is held back because it could not be saved.
    [[nodiscard]] std::string explanationOfDelay(std::string_view cause);
    /// The visit is over; the last output may be still to take.
    [[nodiscard]] bool isClosed() const { return stream_.closed; }

private:
    void adoptSuccessor();
    void watchForIdleness();
    void dropIdler();

    session::Session session_;
    std::function<void()> wake_;
    Stream stream_;
    bool outputExpected_ = true;
    bool inputEnded_ = false;
    /// Whether the dialect has changed since the last output, and whether it did in that output.
    bool switched_ = false;
    bool switchedInLastOutput_ = false;
    std::unique_ptr<Dialect> dialect_;
    session::Alarm idleness_{session_.hub().alarms(), [this] { dropIdler(); }};
};

}  // namespace warren::dialect
