#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/address.hpp"
#include "server/app/app.hpp"
#include "server/net/admission.hpp"
#include "server/runtime/thread_worker.hpp"

namespace warren::net {

struct ServerOptions {
    Binding game;
    std::optional<Binding> metrics;
    Limits limits;
    /// Where invitations tell friends to connect; without it, to the address that each visitor used.
    std::optional<Address> publicAddress;
    /// Where the operator's socket goes.
    std::string dataFolder;
};

struct ServerEvents {
    /// Connections are being accepted at these, each "ADDRESS:PORT". `metrics` may be empty.
    std::function<void(const std::string& game, const std::string& metrics)> listening;
    /// SIGHUP has come.
    std::function<void()> hangUp;
};

/// Serves until SIGINT or SIGTERM, then tells the players and returns. Throws
/// `std::invalid_argument` for a bad address, and `std::runtime_error`, with advice, if it cannot listen.
void serve(app::App& app, storage::CommitGate& gate, Alarms& alarms, ThreadWorker& worker,
           const ServerOptions& options, const ServerEvents& events);

}  // namespace warren::net
