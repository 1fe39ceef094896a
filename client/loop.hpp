#pragma once

#include <functional>

#include "client/controller.hpp"
#include "client/link/conversation.hpp"
#include "client/view.hpp"

namespace warren::client {

/// What outlasts a lost link.
struct Memory {
    Frame frame;
    /// Empty outside a room.
    std::string token;
    Credentials credentials;
    /// Keeps a new name or key, and returns all that is known under that name.
    std::function<Remember(const Remember&)> keepLogin;
};

/// Passes keys up and frames down until the server says goodbye. Throws `LinkError`.
Goodbye runLoop(Conversation& server, Memory& memory, View& view, Controller& controller);

}  // namespace warren::client
