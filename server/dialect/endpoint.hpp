#pragma once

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

    /// The greeting is the first output.
    explicit Endpoint(session::Hub& hub);

    /// Takes what it can from the front of `input`. Offer the rest again after `takeOutput`.
    void receive(std::string_view& input);
    void endInput();
    /// Ends the visit, and tells the client why.
    void dismiss(std::string_view reason);

    /// Replaces `bytes` with all that is ready to be sent. Call it when the last lot has gone.
    void takeOutput(std::string& bytes);
    /// The visit is over; the last output may be still to take.
    [[nodiscard]] bool isClosed() const { return outbox_.closed; }

private:
    void adoptSuccessor();

    session::Session session_;
    Outbox outbox_;
    std::unique_ptr<Dialect> dialect_;
};

}  // namespace warren::dialect
