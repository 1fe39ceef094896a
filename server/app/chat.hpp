#pragma once

#include "server/app/directory.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// Names, who is here, and talking to them.
class Chat {
public:
    Chat(Directory& directory, players::Players& players, const Alarms& alarms)
        : directory_{&directory},
          players_{&players},
          speaking_{alarms, std::chrono::seconds{9}, Reason::TalkingTooFast} {}

    /// Throws `Refusal`.
    void rename(Session& session, std::string_view name);
    [[nodiscard]] People peopleAround(const Session& session) const;

    void handle(Session& session, const Rename& command);
    void handle(Session& session, const ListPeople& /*command*/) const {
        session.reply(peopleAround(session));
    }
    void handle(Session& session, const Say& command);
    void handle(Session& session, const Mute& command);

private:
    /// Before anything that others will be told of. Throws `Refusal` if that happens too often.
    void chargeForSpeaking(const Session& session);

    Directory* directory_;
    players::Players* players_;
    /// By player.
    Throttle speaking_;
};

}  // namespace warren::app
