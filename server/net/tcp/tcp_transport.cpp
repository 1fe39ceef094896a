#include "server/net/tcp/tcp_transport.hpp"

#include <netinet/tcp.h>

namespace warren::net {
namespace {

// Without this, the kernel holds megabytes for a client that has stopped reading.
constexpr int kMostUnsentInKernel = 64 << 10;

// A peer that has vanished is given up five minutes after it was last heard. The kernel's probes carry no
// data, so no client ever sees them.
constexpr std::array<std::pair<int, int>, 4> kTcpOptions{{{TCP_NOTSENT_LOWAT, kMostUnsentInKernel},
                                                          {TCP_KEEPIDLE, 120},
                                                          {TCP_KEEPINTVL, 30},
                                                          {TCP_USER_TIMEOUT, 300'000}}};

}  // namespace

TcpTransport::TcpTransport(Socket accepted, SocketPoller& poller) : poller_{&poller} {
    // These fail only on a socket that is already dead, which the first read reports.
    ErrorCode ignored;
    accepted.set_option(Tcp::no_delay{true}, ignored);
    accepted.set_option(Socket::keep_alive{true}, ignored);
    for (const auto& [option, value] : kTcpOptions) {
        setsockopt(accepted.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
    }
    socket_ = accepted.release();
}

void TcpTransport::read(std::shared_ptr<Listener> listener) {
    reader_ = std::move(listener);
    if (!watchesInput_) {
        watchAsNeeded();
    }
}

std::optional<std::size_t> TcpTransport::write(std::string_view bytes) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    return sent >= 0 || errno == EAGAIN ? std::optional{static_cast<std::size_t>(std::max<ssize_t>(sent, 0))}
                                        : std::nullopt;
}

void TcpTransport::awaitWritable(std::shared_ptr<Listener> listener) {
    writer_ = std::move(listener);
    watchAsNeeded();
}

void TcpTransport::close() {
    reader_.reset();
    writer_.reset();
    watchAsNeeded();
    ::close(std::exchange(socket_, -1));
}

void TcpTransport::ready(bool toRead, bool toWrite) {
    const std::shared_ptr<Listener> writer = toWrite ? std::exchange(writer_, nullptr) : nullptr;
    if (toWrite || !reader_) {
        watchAsNeeded();
    }
    if (toRead && reader_) {
        const ssize_t size = recv(socket_, readBuffer_.data(), readBuffer_.size(), MSG_DONTWAIT);
        if (size > 0) {
            std::exchange(reader_, nullptr)
                ->received({readBuffer_.data(), static_cast<std::size_t>(size)}, Status::Open);
        } else if (size == 0 || errno != EAGAIN) {
            std::exchange(reader_, nullptr)->received({}, size == 0 ? Status::Ended : Status::Failed);
        }
    }
    if (writer) {
        writer->writable();
    }
}

void TcpTransport::watchAsNeeded() {
    watchesInput_ = reader_ != nullptr;
    poller_->watch(socket_, *this, watchesInput_, writer_ != nullptr);
}

}  // namespace warren::net
