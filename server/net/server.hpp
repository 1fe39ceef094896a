#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/address.hpp"
#include "server/net/admission.hpp"
#include "server/session/hub.hpp"
#include "server/worker/thread_worker.hpp"

namespace warren::net {

struct ServerOptions {
    std::string address = "127.0.0.1";
    std::uint16_t port = kDefaultPort;
    Limits limits;
    /// Where invitations tell friends to connect; without it, to the address that each visitor used.
    std::optional<Address> publicAddress;
};

/// The hub must have a store.
/// Serves until SIGINT or SIGTERM, then tells the players and returns. `listening` is given "ADDRESS:PORT"
/// once connections are accepted. Throws `std::runtime_error`, with advice, if it cannot listen.
void serve(session::Hub& hub, worker::ThreadWorker& worker, const ServerOptions& options,
           const std::function<void(const std::string&)>& listening);

}  // namespace warren::net
