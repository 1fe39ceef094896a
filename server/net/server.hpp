#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "common/messages.hpp"
#include "server/net/admission.hpp"
#include "server/session/hub.hpp"

namespace warren::net {

struct ServerOptions {
    std::string address = "127.0.0.1";
    std::uint16_t port = kDefaultPort;
    Limits limits;
};

/// Serves until SIGINT or SIGTERM, then tells the players and returns. `listening` is given "ADDRESS:PORT"
/// once connections are accepted. Throws `std::runtime_error`, with advice, if it cannot listen.
void serve(session::Hub& hub, const ServerOptions& options,
           const std::function<void(const std::string&)>& listening);

}  // namespace warren::net
