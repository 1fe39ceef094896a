#include "tests/bench/generator/crowd.hpp"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <span>
#include <system_error>
#include <utility>

namespace warren::bench {
namespace {

constexpr std::size_t kConnectingAtOnce = 100;
constexpr std::chrono::seconds kPatience{60};
constexpr std::size_t kStdinIndex = SIZE_MAX;

int connectTo(const std::string& port) {
    addrinfo* found = nullptr;
    if (getaddrinfo("127.0.0.1", port.c_str(), nullptr, &found) != 0) {
        throw std::runtime_error{"bad port " + port};
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address{found, freeaddrinfo};
    const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0 || connect(descriptor, address->ai_addr, address->ai_addrlen) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot connect"};
    }
    const int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return descriptor;
}

}  // namespace

Crowd::Crowd(const std::string& port, std::size_t size, Script script)
    : script_{std::move(script)}, poller_{epoll_create1(0)}, players_(size), buffer_(1U << 16U, '\0') {
    for (std::size_t i = 0; i < size; ++i) {
        players_[i].socket = connectTo(port);
        watch(players_[i].socket, i);
        ask(players_[i], script_.opening);
        if (waiting_ == kConnectingAtOnce) {
            awaitAnswers();
        }
    }
    awaitAnswers();
}

Tally Crowd::burst(std::size_t keysEach) {
    tally_ = {};
    for (Player& player : players_) {
        player.toPlay = keysEach - 1;
        press(player);
    }
    awaitAnswers();
    return tally_;
}

Tally Crowd::pace(std::size_t seconds) {
    tally_ = {};
    tally_.delays.reserve(seconds * players_.size());
    const Clock::duration gap = Clock::duration{std::chrono::seconds{1}} / std::ssize(players_);
    Clock::time_point due = Clock::now();
    for (std::size_t i = 0; i < seconds * players_.size(); ++i, due += gap) {
        do {
            listen(0);
        } while (Clock::now() < due);
        press(players_[i % players_.size()]);
    }
    awaitAnswers();
    return tally_;
}

void Crowd::idle() {
    watch(STDIN_FILENO, kStdinIndex);
    while (!std::exchange(stdinIsReady_, false)) {
        listen(-1);
    }
    epoll_ctl(poller_, EPOLL_CTL_DEL, STDIN_FILENO, nullptr);
}

void Crowd::watch(int descriptor, std::size_t index) const {
    epoll_event event{EPOLLIN, {.u64 = index}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, descriptor, &event);
}

void Crowd::ask(Player& player, const std::string& bytes) {
    player.isWaiting = true;
    ++waiting_;
    player.askedAt = Clock::now();
    send(player.socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void Crowd::press(Player& player) {
    ++tally_.sent;
    if (!player.isWaiting) {
        ask(player, script_.keys[player.played++ % script_.keys.size()]);
    }
}

void Crowd::hear(Player& player) {
    const ssize_t size = recv(player.socket, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (size <= 0) {
        throw std::runtime_error{"the server closed a connection after: " + tally_.lastAnswer};
    }
    tally_.lastAnswer.assign(buffer_, 0, static_cast<std::size_t>(size));
    player.isReady = player.isReady || tally_.lastAnswer.find(script_.readyMark) != std::string::npos;
    if (!player.isReady || !std::exchange(player.isWaiting, false)) {
        return;
    }
    --waiting_;
    tally_.bytes += tally_.lastAnswer.size();
    tally_.delays.push_back(Clock::now() - player.askedAt);
    if (player.toPlay > 0) {
        --player.toPlay;
        press(player);
    }
}

int Crowd::listen(int milliseconds) {
    std::array<epoll_event, 128> events{};
    const int ready = std::max(0, epoll_wait(poller_, events.data(), events.size(), milliseconds));
    for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(ready))) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-union-access): epoll's form.
        if (const std::size_t index = event.data.u64; index == kStdinIndex) {
            stdinIsReady_ = true;
        } else {
            hear(players_[index]);
        }
    }
    return ready;
}

// It never sleeps, since on loopback the server would pay for waking it, and the slower server more often.
void Crowd::awaitAnswers() {
    for (Clock::time_point heard = Clock::now(); waiting_ > 0;) {
        if (listen(0) > 0) {
            heard = Clock::now();
        } else if (Clock::now() > heard + kPatience) {
            throw std::runtime_error{"the server fell silent after: " + tally_.lastAnswer};
        }
    }
}

}  // namespace warren::bench
