#include "server/session/hub.hpp"

#include "server/session/session.hpp"

namespace warren::session {

Hub::Hub(game::Catalogue catalogue, Clock clock, Worker& worker, Reach reach, const Saving& saving)
    : catalogue_{std::move(catalogue)},
      reach_{reach},
      alarms_{std::move(clock)},
      worker_{&worker},
      pars_{worker,
            [this] {
                for (const auto& [id, session] : sessions_) {
                    session->observer().detailsChanged();
                }
            }},
      archive_{saving.store != nullptr ? std::make_unique<Archive>(saving) : nullptr},
      rooms_{*this, alarms_} {}

SessionId Hub::enrol(Session& session) {
    sessions_[++lastId_] = &session;
    return lastId_;
}

}  // namespace warren::session
