// The least that a server can do: warren-baseline REPLY_BYTES, with a listening socket as its stdin.

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

// NOLINTBEGIN(cppcoreguidelines-pro-type-union-access): epoll's form.
int main(int argc, char** argv) {
    const std::span arguments{argv, static_cast<std::size_t>(argc)};
    const std::string reply(std::stoul(arguments.back()), '*');
    const int poller = epoll_create1(0);
    const auto watch = [poller](int socket) {
        epoll_event event{EPOLLIN, {.fd = socket}};
        epoll_ctl(poller, EPOLL_CTL_ADD, socket, &event);
    };
    watch(STDIN_FILENO);
    std::array<epoll_event, 128> events{};
    std::array<char, 512> keys{};
    for (;;) {
        const int ready = std::max(0, epoll_wait(poller, events.data(), events.size(), -1));
        for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(ready))) {
            if (const int socket = event.data.fd; socket == STDIN_FILENO) {
                const int newcomer = accept4(socket, nullptr, nullptr, SOCK_NONBLOCK);
                const int on = 1;
                setsockopt(newcomer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
                watch(newcomer);
            } else if (recv(socket, keys.data(), keys.size(), 0) > 0) {
                send(socket, reply.data(), reply.size(), MSG_NOSIGNAL);
            } else {
                close(socket);
            }
        }
    }
}
// NOLINTEND(cppcoreguidelines-pro-type-union-access)
