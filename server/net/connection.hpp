#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/dialect/endpoint.hpp"
#include "server/net/asio.hpp"
#include "server/net/committer.hpp"

namespace warren::net {

/// Moves bytes between one socket and its endpoint.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    /// `onClosed` is called once, when the socket has been closed.
    Connection(Socket socket, Committer& committer, std::function<void(Connection&)> onClosed);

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

private:
    // Small, since it is also the share of the loop that one client gets before the others have their turn.
    static constexpr std::size_t kReadSize = 512;

    void advance();
    void advanceSoon();
    void exchange();
    void send();
    void read();
    void write();
    void linger();
    void closeInTime();

    Socket socket_;
    Committer* committer_;
    std::function<void(Connection&)> onClosed_;
    /// Empty once the visit is over and its last output has been taken.
    std::optional<dialect::Endpoint> endpoint_;
    std::unique_ptr<Timer> deadline_;
    std::array<char, kReadSize> readBuffer_{};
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
    bool advancePosted_ = false;
    bool sendingShut_ = false;
};

}  // namespace warren::net
