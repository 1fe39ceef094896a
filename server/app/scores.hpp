#pragma once

#include "server/app/game_library.hpp"
#include "server/app/pars.hpp"
#include "server/app/replays.hpp"

namespace warren::app {

/// Each name's best win of a game, as that game's files are now.
class Scores {
public:
    Scores(GameLibrary& games, storage::ScoreRepository& scores, Pars& pars, Replays& replays)
        : games_{&games}, scores_{&scores}, pars_{&pars}, replays_{&replays} {}

    void handle(Session& session, const ListScores& command);
    void handle(Session& session, const RaceGhost& command);

private:
    void readTable(Session& session, const std::string& name, int most,
                   const std::function<void(const ScoreTable&)>& next);

    GameLibrary* games_;
    storage::ScoreRepository* scores_;
    Pars* pars_;
    Replays* replays_;
};

}  // namespace warren::app
