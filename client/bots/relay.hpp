#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/bots/json_conversation.hpp"

namespace warren::client {

struct RelayPlan {
    /// For the shell. It is started anew for each game.
    std::string program;
    /// Lobby commands that lead to the first game, and then to each later one.
    std::vector<std::string> opening;
    std::vector<std::string> rematch;
    /// Nothing to stay for as long as a person is there to start games.
    std::optional<std::size_t> games;
    /// As the user gave it, for saying how to watch.
    std::string server;
};

/// Seats a program on a server, and says on stdout how it goes. The program is sent a state only when a move
/// is wanted, so its answers are never behind, however often its rivals move.
///
/// Throws `std::invalid_argument` if a command is refused, `LinkError`, or `std::runtime_error` if the
/// program ends during a game or sends a bad line.
void relay(JsonConversation& server, const RelayPlan& plan);

}  // namespace warren::client
