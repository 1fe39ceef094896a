#pragma once

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"
#include "server/app/pars.hpp"
#include "server/runtime/throttle.hpp"

namespace warren::app {

/// The commands that find a game or a room, and go there.
class Lobby {
public:
    Lobby(Directory& directory, players::Players& players, OpenRooms& rooms, GameLibrary& games,
          ProgressBook& progress, Pars& pars, Budgets& budgets, const Alarms& alarms)
        : directory_{&directory},
          players_{&players},
          rooms_{&rooms},
          games_{&games},
          progress_{&progress},
          pars_{&pars},
          budgets_{&budgets},
          guesses_{alarms, Reason::TooManyGuesses},
          knocks_{alarms, std::chrono::seconds{90}} {}

    void handle(Session& session, const ListGames& /*command*/) { session.reply(games_->catalogue()); }
    void handle(Session& session, const ListRooms& /*command*/) { session.reply(rooms_->listed()); }
    void handle(Session& session, const OpenRoom& command);
    void handle(Session& session, const PlayDaily& command);
    void handle(Session& session, const EnterRoom& command);
    void handle(Session& session, const Resume& command);
    void handle(Session& session, const ListSaved& command);
    void handle(Session& session, const ContinueSaved& command);

    void open(Session& session, const game::NamedGame& game, match::Mode mode, bool isPrivate);

private:
    void enter(Session& session, Room& room, bool onlyWatches);
    /// Throws `Refusal`, having told the host, unless the room's door is open to them.
    void knock(const Session& session, Room& room);
    void resume(Session& session, Room* room, const std::string& token, const storage::TokenHolder& holder);
    [[noreturn]] void refuseGuess(const Session& session, const Refusal& refusal);

    Directory* directory_;
    players::Players* players_;
    OpenRooms* rooms_;
    GameLibrary* games_;
    ProgressBook* progress_;
    Pars* pars_;
    Budgets* budgets_;
    /// By address. Once it has guessed too often, it learns nothing from a right guess either.
    GuessLimit guesses_;
    /// By room. Beyond it the host is not told of each, but still sees who waits.
    Throttle knocks_;
};

}  // namespace warren::app
