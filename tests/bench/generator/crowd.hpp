#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "tests/bench/generator/link.hpp"

namespace warren::bench {

/// What each player sends. The crowd knows no dialect.
struct Script {
    std::string opening;
    /// The opening has worked once a read holds this.
    std::string readyMark;
    /// Played round and round.
    std::vector<std::string> keys;
};

struct Tally {
    std::size_t sent = 0;
    std::size_t bytes = 0;
    /// One for each key that was answered.
    std::vector<std::chrono::nanoseconds> delays;
    std::string lastAnswer;
};

/// Players on loopback, each with at most one key unanswered. An answer is one small write, so it is taken
/// to be one read. Everything throws `std::runtime_error` if the server closes a connection or falls silent.
class Crowd {
public:
    Crowd(const std::string& transport, const std::string& port, std::size_t size, Script script);

    /// Each plays this many keys, as fast as they are answered.
    Tally burst(std::size_t keysEach);
    /// Each plays a key a second, evenly spread. A key whose time comes while the last is unanswered is
    /// counted as sent, and so shows as dropped.
    Tally pace(std::size_t seconds);
    /// Throws away what arrives, until there is something to read on stdin.
    void idle();

private:
    using Clock = std::chrono::steady_clock;

    struct Player {
        std::unique_ptr<Link> link;
        std::size_t played = 0;
        std::size_t toPlay = 0;
        Clock::time_point askedAt;
        bool isReady = false;
        bool isWaiting = false;
    };

    void watch(int descriptor, std::size_t index) const;
    void ask(Player& player, const std::string& bytes);
    void press(Player& player);
    void hear(Player& player);
    /// Returns how many descriptors had something.
    int listen(int milliseconds);
    void awaitAnswers();

    Script script_;
    int poller_;
    std::vector<Player> players_;
    std::size_t waiting_ = 0;
    bool stdinIsReady_ = false;
    std::string buffer_;
    Tally tally_;
};

}  // namespace warren::bench
