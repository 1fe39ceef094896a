#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/net/admission.hpp"
#include "server/net/connection.hpp"

namespace warren::net {

/// A server's open connections, over every transport.
class Connections : public Interface {
public:
    /// `onEmpty` is called whenever the last one has closed.
    Connections(app::App& app, ConnectionContext context, Limits limits, std::function<void()> onEmpty);

    [[nodiscard]] ConnectionContext& context() { return context_; }
    [[nodiscard]] std::size_t size() const { return origins_.size(); }
    [[nodiscard]] std::size_t admitted() const { return admission_.players(); }

    /// Serves it, unless a ban or a limit refuses it. `peer` is for the log.
    void admit(const std::shared_ptr<Connection>& connection, dialect::Arrival arrival,
               const std::string& peer);
    void dismissAll();
    void closeAll();

private:
    void refuse(Connection& connection, const std::string& peer, const Refusal& reason);
    void forget(Connection& connection);
    [[nodiscard]] std::vector<std::shared_ptr<Connection>> all() const;

    app::App* app_;
    ConnectionContext context_;
    Admission admission_;
    std::function<void()> onEmpty_;
    /// The address that each is counted under; null for one that was refused.
    std::unordered_map<std::shared_ptr<Connection>, const std::string*> origins_;
    Time nextRefusalWarning_;
    int refusing_ = 0;
};

}  // namespace warren::net
