#include "server/net/tcp/socket_poller.hpp"

#include <sys/epoll.h>

#include <array>
#include <span>

namespace warren::net {

SocketPoller::SocketPoller(const Executor& executor) : epoll_{executor, epoll_create1(EPOLL_CLOEXEC)} {
    awaitEvents();
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-union-access): epoll's events hold a C union.
void SocketPoller::watch(int socket, Watcher& watcher, bool toRead, bool toWrite) {
    const auto index = static_cast<std::size_t>(socket);
    watchers_.resize(std::max(watchers_.size(), index + 1));
    epoll_event event{(toRead ? EPOLLIN : 0U) | (toWrite ? EPOLLOUT : 0U), {.fd = socket}};
    const bool wasWatched =
        std::exchange(watchers_[index], event.events != 0 ? &watcher : nullptr) != nullptr;
    const int change = wasWatched ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    if (epoll_ctl(epoll_.native_handle(), event.events != 0 ? change : EPOLL_CTL_DEL, socket, &event) != 0 &&
        event.events != 0) {
        shutdown(socket, SHUT_RDWR);  // The kernel is out of memory, and the client must not wait for ever.
    }
}

void SocketPoller::awaitEvents() {
    epoll_.async_wait(asio::posix::descriptor_base::wait_read, [this](ErrorCode /*cancelled*/) {
        if (!epoll_.is_open()) {
            return;
        }
        std::array<epoll_event, 128> events{};
        const int count = std::max(0, epoll_wait(epoll_.native_handle(), events.data(), events.size(), 0));
        for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(count))) {
            if (Watcher* watcher = watchers_[static_cast<std::size_t>(event.data.fd)]) {
                watcher->ready(event.events != EPOLLOUT, event.events != EPOLLIN);
            }
        }
        awaitEvents();
    });
}
// NOLINTEND(cppcoreguidelines-pro-type-union-access)

}  // namespace warren::net
