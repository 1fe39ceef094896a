#pragma once

#include <string>

#include "server/game/kind.hpp"
#include "tests/support/clients.hpp"
#include "tests/support/games.hpp"

namespace warren::test {

/// The keys of a best win.
inline std::string bestKeysOf(const game::Game& game) {
    game::SearchBudget budget = game::SearchBudget::ofSteps(2'000'000'000);
    std::string keys;
    for (const game::Solution& level : solveGame(game, budget)) {
        for (const game::Stretch& stretch : level.route) {
            keys.append(static_cast<std::size_t>(stretch.count),
                        game.controls().bindingOf(stretch.action).key);
        }
    }
    return keys;
}

/// Sends the lines, lets the server do all that they lead to, and returns what it says.
inline std::string converse(FakeServer& server, TextClient& client, const std::string& lines) {
    std::string all = client.send(lines + '\n');
    for (std::string more = " "; !more.empty() || client.endpoint().isBusy(); all += more) {
        server.wait();
        more = client.read();
    }
    return all;
}

/// The same on a full screen, which it returns.
inline std::string typeOn(FakeServer& server, NativeClient& client, std::string_view keys) {
    client.type(keys);
    server.wait(std::chrono::seconds{2});
    std::ignore = client.screen();
    server.wait();
    return client.screen();
}

}  // namespace warren::test
