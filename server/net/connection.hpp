#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/dialect/endpoint.hpp"
#include "server/net/asio.hpp"
#include "server/net/buffer_pool.hpp"
#include "server/net/committer.hpp"
#include "server/net/operation_slot.hpp"
#include "server/net/statistics.hpp"
#include "server/net/turns.hpp"

namespace warren::net {

/// What all of a server's connections share.
struct Switchboard {
    Committer* committer;
    Turns* turns;
    BufferPool buffers;
    Statistics statistics;
    /// Called once for each, when its socket has been closed.
    std::function<void(Connection&)> onClosed;
};

/// Moves bytes between one socket and its endpoint.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Socket socket, Switchboard& switchboard);

    void serve(session::Hub& hub, session::Origin origin);
    /// Sends the reason in place of the greeting, and closes.
    void refuse(const std::string& reason);
    /// Ends the visit with a reason, and closes once that has been sent.
    void dismiss(std::string_view reason);
    void close();
    [[nodiscard]] bool isOpen() const { return socket_.is_open(); }

    // For `Committer`.
    void explainDelay(std::string_view cause);
    void release();
    // For `Turns`.
    void advance();
    void wake();

private:
    // Small, since each player has one, and it is also the share of the loop that one client gets before the
    // others have their turn.
    static constexpr std::size_t kReadSize = 64;

    void advanceSoon();
    void exchange();
    void send();
    void read();
    void noteRead(const ErrorCode& error, std::size_t size);
    void write();
    void linger();
    void closeInTime();

    // What each key uses comes first, to be loaded together.
    OperationSlot readSlot_;
    std::array<char, kReadSize> readBuffer_{};
    Socket socket_;
    Switchboard* switchboard_;
    /// The part of `readBuffer_` that the endpoint has yet to take.
    std::string_view unread_;
    std::string unsent_;
    bool reading_ = false;
    bool writing_ = false;
    /// `unsent_` waits for a commit.
    bool held_ = false;
    /// Something happened while output was held or being written.
    bool wakeMissed_ = false;
    bool greeted_ = false;
    bool lastOutputTaken_ = false;
    bool inputEnded_ = false;
    bool awaitsWaking_ = false;
    bool sendingShut_ = false;
    std::unique_ptr<Timer> deadline_;
    /// Empty once the visit is over and its last output has been taken.
    std::optional<dialect::Endpoint> endpoint_;
};

}  // namespace warren::net
