#include "server/session/hub.hpp"

#include "server/session/session.hpp"

namespace warren::session {

Hub::Hub(game::Catalogue catalogue, Clock clock, Worker& worker, Reach reach, const Saving& saving)
    : catalogue_{std::move(catalogue)},
      reach_{reach},
      alarms_{std::move(clock)},
      worker_{&worker},
      pars_{worker, [this] { redrawAll(); }},
      archive_{saving.store != nullptr ? std::make_unique<Archive>(saving) : nullptr},
      rooms_{*this, alarms_} {}

void Hub::replace(game::Catalogue catalogue, HouseRules rules) {
    catalogue_ = std::move(catalogue);
    rules_ = std::move(rules);
    redrawAll();
}

void Hub::redrawAll() {
    for (const auto& [id, session] : sessions_) {
        session->observer().detailsChanged();
    }
}

SessionId Hub::enrol(Session& session) {
    sessions_[++lastId_] = &session;
    return lastId_;
}

}  // namespace warren::session
