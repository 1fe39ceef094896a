#pragma once

#include "server/app/directory.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// Names, who is here, and talking to them.
class Chat {
public:
    Chat(Directory& directory, players::Players& players, Alarms& alarms)
        : directory_{&directory}, players_{&players}, alarms_{&alarms} {}

    /// Throws `Refusal`.
    void rename(Session& session, std::string_view name);
    [[nodiscard]] People peopleAround(const Session& session) const;

    Reply handle(Session& session, const Rename& command);
    Reply handle(Session& session, const ListPeople& /*command*/) const { return peopleAround(session); }
    Reply handle(Session& session, const Say& command);
    Reply handle(Session& session, const Mute& command);

private:
    /// Before anything that others will be told of. Throws `Refusal` if that happens too often.
    void chargeForSpeaking(const Session& session);

    Directory* directory_;
    players::Players* players_;
    Alarms* alarms_;
    /// By player.
    Throttle speaking_{std::chrono::seconds{9}, Reason::TalkingTooFast};
};

}  // namespace warren::app
