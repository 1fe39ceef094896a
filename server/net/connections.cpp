#include "server/net/connections.hpp"

#include <spdlog/spdlog.h>

#include "server/ui/wording/wording.hpp"

namespace warren::net {
namespace {

constexpr int kMostLingeringRefusals = 16;
constexpr std::chrono::minutes kBetweenRefusalWarnings{1};

}  // namespace

Connections::Connections(app::App& app, ConnectionContext context, Limits limits,
                         std::function<void()> onEmpty)
    : app_{&app},
      context_{std::move(context)},
      admission_{limits, *context_.alarms},
      onEmpty_{std::move(onEmpty)} {
    context_.onClosed = [this](Connection& closed) { forget(closed); };
}

void Connections::admit(const std::shared_ptr<Connection>& connection, dialect::Arrival arrival,
                        const std::string& peer) {
    context_.scheduler->schedulePass();
    try {
        app_->bans().checkAddress(arrival.origin.address);
        origins_.emplace(connection, &admission_.enter(arrival.origin.address));
    } catch (const Refusal& refusal) {
        origins_.emplace(connection, nullptr);
        refuse(*connection, peer, refusal);
        return;
    }
    spdlog::debug("{}: connected", peer);
    ++context_.statistics.admitted;
    connection->serve(*app_, std::move(arrival));
}

void Connections::dismissAll() {
    for (const auto& connection : all()) {
        connection->dismiss();
    }
}

void Connections::closeAll() {
    for (const auto& connection : all()) {
        connection->close();
    }
}

void Connections::refuse(Connection& connection, const std::string& peer, const Refusal& reason) {
    spdlog::debug("{}: {}", peer, ui::describe(reason));
    ++context_.statistics.refused;
    if (const Time now = context_.alarms->now(); now >= nextRefusalWarning_) {
        nextRefusalWarning_ = now + kBetweenRefusalWarnings;
        spdlog::warn("refused {}: {}", peer, ui::describe(reason));
    }
    ++refusing_;
    connection.refuse(reason);
    // A flood of refused connections must not use up the descriptors of those who may come in.
    if (refusing_ > kMostLingeringRefusals) {
        connection.close();
    }
}

void Connections::forget(Connection& connection) {
    const auto entry = origins_.extract(connection.shared_from_this());
    if (entry.mapped() == nullptr) {
        --refusing_;
    } else {
        admission_.leave(*entry.mapped());
    }
    if (origins_.empty()) {
        onEmpty_();
    }
}

// A copy, since a connection that closes takes itself off the list.
std::vector<std::shared_ptr<Connection>> Connections::all() const {
    std::vector<std::shared_ptr<Connection>> connections;
    connections.reserve(origins_.size());
    for (const auto& [connection, origin] : origins_) {
        connections.push_back(connection);
    }
    return connections;
}

}  // namespace warren::net
