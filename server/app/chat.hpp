#pragma once

#include "server/app/directory.hpp"

namespace warren::app {

/// Names, who is here, and talking to them.
class Chat {
public:
    Chat(Directory& directory, players::Players& players, Budgets& budgets)
        : directory_{&directory}, players_{&players}, budgets_{&budgets} {}

    /// Throws `Refusal`.
    void rename(Session& session, std::string_view name);
    /// The same, before a change of name that the session's room will hear of.
    void checkRenaming(Session& session, std::string_view name);
    [[nodiscard]] People peopleAround(const Session& session) const;

    void handle(Session& session, const Rename& command);
    void handle(Session& session, const ListPeople& /*command*/) const {
        session.reply(peopleAround(session));
    }
    void handle(Session& session, const Say& command);
    void handle(Session& session, const Mute& command);

private:
    Directory* directory_;
    players::Players* players_;
    Budgets* budgets_;
};

}  // namespace warren::app
