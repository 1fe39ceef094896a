#pragma once

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// The commands that find a game or a room, and go there.
class Lobby {
public:
    Lobby(Directory& directory, OpenRooms& rooms, GameLibrary& games, storage::RoomRepository& saved,
          const ServerPolicy& policy, Alarms& alarms)
        : directory_{&directory},
          rooms_{&rooms},
          games_{&games},
          saved_{&saved},
          policy_{&policy},
          alarms_{&alarms} {}

    Reply handle(Session& /*session*/, const ListGames& /*command*/) {
        return GameList{&games_->catalogue()};
    }
    Reply handle(Session& /*session*/, const ListRooms& /*command*/) { return RoomList{rooms_->listed()}; }
    void handle(Session& session, const OpenRoom& command);
    void handle(Session& session, const PlayDaily& command);
    void handle(Session& session, const EnterRoom& command);
    void handle(Session& session, const Resume& command);
    void handle(Session& session, const ListSaved& command);
    void handle(Session& session, const ContinueSaved& command);

private:
    void open(Session& session, match::Setup setup);
    [[noreturn]] void refuseGuess(const Session& session, const Refusal& refusal);
    void refuseIfOnline() const;

    Directory* directory_;
    OpenRooms* rooms_;
    GameLibrary* games_;
    storage::RoomRepository* saved_;
    const ServerPolicy* policy_;
    Alarms* alarms_;
    /// By address. Once it has guessed too often, it learns nothing from a right guess either.
    Throttle guesses_{std::chrono::seconds{27}, Reason::TooManyGuesses};
};

}  // namespace warren::app
