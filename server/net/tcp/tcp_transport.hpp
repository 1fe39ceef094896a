#pragma once

#include <array>

#include "server/net/asio.hpp"
#include "server/net/tcp/operation_slot.hpp"
#include "server/net/transport.hpp"

namespace warren::net {

class TcpTransport final : public Transport {
public:
    explicit TcpTransport(Socket socket);

    void read(std::shared_ptr<Listener> listener) override;
    [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) override;
    void awaitWritable(std::shared_ptr<Listener> listener) override;
    void endOutput() override;
    void close() override { socket_.reset(); }

private:
    // Small, since each player has one, and it is also the share of the loop that one client gets before the
    // others have their turn.
    static constexpr std::size_t kReadSize = 64;

    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): nothing is called after `close`.
    [[nodiscard]] Socket& socket() { return *socket_; }

    OperationSlot readSlot_;
    std::array<char, kReadSize> readBuffer_{};
    /// Destroyed on closing, since a closed connection may outlive the event loop.
    std::optional<Socket> socket_;
};

}  // namespace warren::net
