#pragma once

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"

namespace warren::app {

/// The commands of a room's host.
class Hosting {
public:
    Hosting(Directory& directory, players::Players& players, GameLibrary& games, DailyHints& hints)
        : directory_{&directory}, players_{&players}, games_{&games}, hints_{&hints} {}

    void handle(Session& session, const HostWithBots& command);
    void handle(Session& session, const StartGame& command);
    void handle(Session& session, const AddBot& command);
    void handle(Session& session, const ChooseGame& command);
    void handle(Session& session, const Kick& command);
    void handle(Session& session, const LockRoom& command);
    void handle(Session& session, const Admit& command);

private:
    /// Whoever in the room has that name or seat; or else had that name there lately. Throws `Refusal`.
    [[nodiscard]] std::pair<players::Person, std::optional<Seat>> findInRoom(const Room& room,
                                                                             const std::string& name) const;
    void noteBotsHelp(Session& host);

    Directory* directory_;
    players::Players* players_;
    GameLibrary* games_;
    DailyHints* hints_;
};

}  // namespace warren::app
