#include "tests/bench/generator/crowd.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <utility>

namespace warren::bench {
namespace {

constexpr std::size_t kConnectingAtOnce = 100;
constexpr std::chrono::seconds kPatience{60};
constexpr std::size_t kStdinIndex = SIZE_MAX;

}  // namespace

Crowd::Crowd(const std::string& transport, const std::string& port, std::size_t size, Script script)
    : script_{std::move(script)}, poller_{epoll_create1(0)}, players_(size), buffer_(1U << 16U, '\0') {
    for (std::size_t i = 0; i < size; ++i) {
        players_[i].link = connectBy(transport, port);
        watch(players_[i].link->socket(), i);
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
    player.link->send(bytes);
}

void Crowd::press(Player& player) {
    ++tally_.sent;
    if (!player.isWaiting) {
        ask(player, script_.keys[player.played++ % script_.keys.size()]);
    }
}

void Crowd::hear(Player& player) {
    const std::optional<std::string_view> answer = player.link->receive(buffer_);
    if (!answer) {
        throw std::runtime_error{"the server closed a connection after: " + tally_.lastAnswer};
    }
    if (answer->empty()) {
        return;
    }
    tally_.lastAnswer = *answer;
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
    std::size_t next = 0;
    for (Clock::time_point heard = Clock::now(); waiting_ > 0;) {
        if (listen(0) > 0) {
            heard = Clock::now();
        } else if (Clock::now() > heard + kPatience) {
            throw std::runtime_error{"the server fell silent after: " + tally_.lastAnswer};
        } else if (Player& player = players_[next++ % players_.size()];
                   player.isWaiting && player.link->holdsInput()) {
            hear(player);
            heard = Clock::now();
        }
    }
}

}  // namespace warren::bench
