#pragma once

#include <array>

#include "server/net/tcp/socket_poller.hpp"
#include "server/net/transport.hpp"

namespace warren::net {

class TcpTransport final : public Transport, private SocketPoller::Watcher {
public:
    /// It must be closed before it is destroyed, and before the poller is.
    TcpTransport(Socket accepted, SocketPoller& poller);

    void read(std::shared_ptr<Listener> listener) override;
    [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) override;
    void awaitWritable(std::shared_ptr<Listener> listener) override;
    void endOutput() override { shutdown(socket_, SHUT_WR); }
    void close() override;

private:
    // Small, since each player has one, and it is also the share of the loop that one client gets before the
    // others have their turn.
    static constexpr std::size_t kReadSize = 64;

    void ready(bool toRead, bool toWrite) override;
    void watchAsNeeded();

    SocketPoller* poller_;
    int socket_ = -1;
    /// It stays set between one read and the next, until input comes that nobody has asked for.
    bool watchesInput_ = false;
    std::shared_ptr<Listener> reader_;
    std::shared_ptr<Listener> writer_;
    std::array<char, kReadSize> readBuffer_{};
};

}  // namespace warren::net
