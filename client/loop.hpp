#pragma once

#include "client/controller.hpp"
#include "client/link/conversation.hpp"
#include "client/view.hpp"

namespace warren::client {

/// What outlasts a lost link.
struct Memory {
    Frame frame;
    /// Empty without a seat.
    std::string token;
};

/// Passes keys up and frames down until the server says goodbye. Throws `LinkError`.
Goodbye runLoop(Conversation& server, Memory& memory, View& view, Controller& controller);

}  // namespace warren::client
