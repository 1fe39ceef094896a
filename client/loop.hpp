#pragma once

#include "client/controller.hpp"
#include "client/link/conversation.hpp"
#include "client/view.hpp"

namespace warren::client {

/// Passes keys up and frames down until the server says goodbye. Throws `LinkError`.
Goodbye runLoop(Conversation& server, View& view, Controller& controller);

}  // namespace warren::client
