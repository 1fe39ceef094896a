#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "client/loop.hpp"

namespace warren::client {

/// Opens a new link to the same server, waiting at most this long. Throws `LinkError`.
using Dialler = std::function<std::unique_ptr<Link>(std::chrono::seconds)>;

/// Runs the loop; and whenever the link is lost while the player has a seat, says so on screen and tries to
/// resume it. No key is ever sent again, so none can be applied twice. Throws the `LinkError` if the server
/// stays away, or the player gives up. However it ends, `memory` has the token of any seat that is left.
Goodbye runWithReconnection(Conversation& server, Memory& memory, const Hello& hello, const Dialler& dial,
                            View& view, Controller& controller);

}  // namespace warren::client
