#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/address.hpp"
#include "server/app/app.hpp"
#include "server/net/admission.hpp"
#include "server/net/web/public_url.hpp"
#include "server/runtime/thread_worker.hpp"

namespace warren::net {

struct ServerOptions {
    Binding game;
    std::optional<Binding> metrics;
    /// These two listen on the game's address.
    std::optional<std::uint16_t> webPort;
    std::optional<std::uint16_t> sshPort;
    Limits limits;
    /// Where invitations tell friends to connect; without it, to the address that each visitor used.
    std::optional<Address> publicAddress;
    std::optional<PublicUrl> publicUrl;
    /// The IP address whose `X-Forwarded-For` is believed; empty for none.
    std::string trustedProxy;
    /// Where the operator's socket and the SSH host key go.
    std::string dataFolder;
};

/// Where connections are being accepted, each as "ADDRESS:PORT", or empty if it is off.
struct Listening {
    std::string game;
    std::string metrics;
    std::string web;
    std::string ssh;
    /// What the host's invitations are made from.
    app::Origin origin;
};

struct ServerEvents {
    std::function<void(const Listening&)> listening;
    /// SIGHUP has come.
    std::function<void()> hangUp;
};

/// Serves until SIGINT or SIGTERM, then tells the players and returns. Throws
/// `std::invalid_argument` for a bad address, and `std::runtime_error`, with advice, if it cannot listen.
void serve(app::App& app, storage::CommitGate& gate, Alarms& alarms, ThreadWorker& worker,
           const ServerOptions& options, const ServerEvents& events);

}  // namespace warren::net
