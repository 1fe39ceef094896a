#pragma once

#include "server/app/commands.hpp"
#include "server/app/lobby.hpp"
#include "server/app/progress_book.hpp"

namespace warren::app {

/// The games that depend on how far someone has come: the ladder's next puzzle, and a level to practise.
class Training {
public:
    Training(Lobby& lobby, GameLibrary& games, ProgressBook& progress)
        : lobby_{&lobby}, games_{&games}, progress_{&progress} {}

    void handle(Session& session, const PlayLadder& command);
    void handle(Session& session, const Practise& command);

private:
    Lobby* lobby_;
    GameLibrary* games_;
    ProgressBook* progress_;
};

/// How many of its levels they may practise, counting the game that they are in.
[[nodiscard]] std::size_t levelsReached(const game::Game& game, const players::Progress& progress,
                                        const Session& session);

}  // namespace warren::app
