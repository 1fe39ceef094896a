#include "server/net/tcp/tcp_transport.hpp"

#include <netinet/tcp.h>
#include <sys/epoll.h>

#include <span>

namespace warren::net {
namespace {

// Without this, the kernel holds megabytes for a client that has stopped reading.
constexpr int kMostUnsentInKernel = 64 << 10;

// A peer that has vanished is given up five minutes after it was last heard. The kernel's probes carry no
// data, so no client ever sees them.
constexpr std::array<std::array<int, 3>, 6> kSocketOptions{{
    {IPPROTO_TCP, TCP_NODELAY, 1},
    {IPPROTO_TCP, TCP_NOTSENT_LOWAT, kMostUnsentInKernel},
    {SOL_SOCKET, SO_KEEPALIVE, 1},
    {IPPROTO_TCP, TCP_KEEPINTVL, 30},
    {IPPROTO_TCP, TCP_USER_TIMEOUT, 300'000},
    // Telnet's Synch sends a byte of its command as urgent data, which would otherwise be taken out.
    {SOL_SOCKET, SO_OOBINLINE, 1},
}};

}  // namespace

SocketPoller::SocketPoller(const Executor& executor, std::function<void()> afterWork)
    : epoll_{executor, epoll_create1(EPOLL_CLOEXEC)}, afterWork_{std::move(afterWork)} {
    awaitEvents();
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-union-access): epoll's events hold a C union.
void SocketPoller::watch(int socket, Watcher& watcher, Readiness wanted) {
    const auto index = static_cast<std::size_t>(socket);
    watchers_.resize(std::max(watchers_.size(), index + 1));
    epoll_event event{(wanted.toRead ? EPOLLIN : 0U) | (wanted.toWrite ? EPOLLOUT : 0U) |
                          (wanted.hasHungUp ? EPOLLRDHUP : 0U),
                      {.fd = socket}};
    const int change = watchers_[index] != nullptr ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    const bool watches = event.events != 0;
    watchers_[index] = watches ? &watcher : nullptr;
    if (epoll_ctl(epoll_.native_handle(), watches ? change : EPOLL_CTL_DEL, socket, &event) != 0 && watches) {
        shutdown(socket, SHUT_RDWR);  // The kernel is out of memory, and the client must not wait for ever.
    }
}

void SocketPoller::poll() {
    std::array<epoll_event, 128> events{};
    const int count = std::max(0, epoll_wait(epoll_.native_handle(), events.data(), events.size(), 0));
    for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(count))) {
        if (Watcher* watcher = watchers_[static_cast<std::size_t>(event.data.fd)]) {
            const auto has = [&event](std::uint32_t flag) {
                return (event.events & (flag | EPOLLERR | EPOLLHUP)) != 0;
            };
            watcher->ready({has(EPOLLIN), has(EPOLLOUT), has(EPOLLRDHUP)});
        }
    }
}
// NOLINTEND(cppcoreguidelines-pro-type-union-access)

void SocketPoller::awaitEvents() {
    epoll_.async_wait(asio::posix::descriptor_base::wait_read, [this](ErrorCode /*cancelled*/) {
        if (epoll_.is_open()) {
            poll();
            afterWork_();
            awaitEvents();
        }
    });
}

int releaseForPlayer(Socket accepted) {
    const int socket = accepted.release();
    // These fail only on a socket that is already dead, which the first read reports.
    for (const auto& [level, option, value] : kSocketOptions) {
        setsockopt(socket, level, option, &value, sizeof value);
    }
    // Spread over a minute, since the kernel would probe a crowd that came together in one long interrupt.
    const int secondsToFirstProbe = 60 + (socket % 60);
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &secondsToFirstProbe, sizeof secondsToFirstProbe);
    return socket;
}

TcpTransport::TcpTransport(Socket accepted, SocketPoller& poller)
    : poller_{&poller}, socket_{releaseForPlayer(std::move(accepted))} {}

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

void TcpTransport::awaitHangUp(std::shared_ptr<Listener> listener) {
    awaitsHangUp_ = std::move(listener);
    watchAsNeeded();
}

void TcpTransport::close() {
    awaitsHangUp_.reset();
    reader_.reset();
    writer_.reset();
    watchAsNeeded();
    ::close(std::exchange(socket_, -1));
}

void TcpTransport::ready(SocketPoller::Readiness readiness) {
    const auto [toRead, toWrite, hasHungUp] = readiness;
    const std::shared_ptr<Listener> deserted = hasHungUp ? std::exchange(awaitsHangUp_, nullptr) : nullptr;
    const std::shared_ptr<Listener> writer = toWrite ? std::exchange(writer_, nullptr) : nullptr;
    if (toWrite || hasHungUp || !reader_) {
        watchAsNeeded();
    }
    if (toRead && reader_) {
        const ssize_t size = recv(socket_, readBuffer_.data(), readBuffer_.size(), MSG_DONTWAIT);
        if (size >= 0 || errno != EAGAIN) {
            const std::string_view bytes{readBuffer_.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
            const Status ending = size == 0 ? Status::Ended : Status::Failed;
            std::exchange(reader_, nullptr)->received(bytes, size > 0 ? Status::Open : ending);
        }
    }
    if (writer) {
        writer->writable();
    }
    if (deserted) {
        deserted->hungUp();
    }
}

void TcpTransport::watchAsNeeded() {
    watchesInput_ = reader_ != nullptr;
    poller_->watch(socket_, *this, {watchesInput_, writer_ != nullptr, awaitsHangUp_ != nullptr});
}

}  // namespace warren::net
