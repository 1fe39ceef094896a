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

struct Binding {
    std::string address = "127.0.0.1";
    /// 0 picks a free one.
    std::uint16_t port = kDefaultPort;
};

struct ServerOptions {
    Binding game;
    std::optional<Binding> metrics;
    Limits limits;
    /// Where invitations tell friends to connect; without it, to the address that each visitor used.
    std::optional<Address> publicAddress;
};

struct ServerEvents {
    /// Connections are being accepted at these, each "ADDRESS:PORT". `metrics` may be empty.
    std::function<void(const std::string& game, const std::string& metrics)> listening;
    /// SIGHUP has come.
    std::function<void()> hangUp;
};

/// Serves until SIGINT or SIGTERM, then tells the players and returns. The hub must have a store. Throws
/// `std::invalid_argument` for a bad address, and `std::runtime_error`, with advice, if it cannot listen.
void serve(session::Hub& hub, worker::ThreadWorker& worker, const ServerOptions& options,
           const ServerEvents& events);

}  // namespace warren::net
