#pragma once

#include "server/app/directory.hpp"

namespace warren::app {

/// A game's keys, and the commands of those who are in a room.
class Playing {
public:
    Playing(Directory& directory, Budgets& budgets, const ServerPolicy& policy)
        : directory_{&directory}, budgets_{&budgets}, policy_{&policy} {}

    /// Does nothing unless the session is playing.
    void act(Session& session, game::Action action, match::Keyboard keyboard);

    static void handle(Session& session, const Follow& command);
    void handle(Session& session, const Undo& command);
    void handle(Session& session, const Restart& command);
    void handle(Session& session, const Leave& command);
    void handle(Session& session, const Quit& command);

private:
    void submit(Session& session, game::Action action, match::Keyboard keyboard);

    Directory* directory_;
    Budgets* budgets_;
    const ServerPolicy* policy_;
};

}  // namespace warren::app
