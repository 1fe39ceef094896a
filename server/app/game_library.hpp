#pragma once

#include <map>
#include <string>

#include "server/app/game_keeper.hpp"
#include "server/app/session.hpp"
#include "server/runtime/sliced_queue.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

/// The day of a daily puzzle; empty for any other game.
[[nodiscard]] std::string dayOfPuzzle(const game::NamedGame& game);

/// The games that can be asked for by name: the catalogue's, and the daily puzzles.
class GameLibrary {
public:
    GameLibrary(game::Catalogue catalogue, storage::Store& store, Worker& worker, Alarms& alarms,
                Calendar calendar)
        : catalogue_{std::make_shared<const game::Catalogue>(std::move(catalogue))},
          store_{&store},
          worker_{&worker},
          calendar_{std::move(calendar)},
          keeper_{worker, alarms},
          telling_{alarms} {}

    [[nodiscard]] const GameList& catalogue() const { return catalogue_; }
    void replace(game::Catalogue catalogue);
    /// As `Setup::day`. A game file is no puzzle, whatever it is called.
    [[nodiscard]] std::string dayOfGame(const game::NamedGame& game) const {
        return catalogue_->contains(game) ? "" : dayOfPuzzle(game);
    }

    /// For a game that has come from the store.
    void noteLoaded(const game::NamedGame& game);

    /// Takes a game's name, "daily" for today's puzzle, or "daily-2026-12-25".
    void find(Session& session, std::string_view name, const Next<game::NamedGame>& next);
    /// The same, but makes today's puzzle if nobody has asked for it yet.
    void findToPlay(Session& session, std::string_view name, const Next<game::NamedGame>& next);
    /// Today's puzzle, made if need be, even if a game file is called "daily".
    void findOrMakeDaily(Session& session, const Next<game::NamedGame>& next);

private:
    void findByName(Session& session, std::string_view name, bool makesTodays,
                    const Next<game::NamedGame>& next);
    void findPuzzle(Session& session, const std::string& day, bool makesIfNone,
                    const Next<game::NamedGame>& next);
    void makePuzzle(Session& session, const std::string& day, const Next<game::NamedGame>& next);

    GameList catalogue_;
    storage::Store* store_;
    Worker* worker_;
    Calendar calendar_;
    GameKeeper keeper_;
    /// Who waits for each day's puzzle, so that it is made once.
    std::map<std::string, std::vector<Callback<bool>>> making_;
    SlicedQueue telling_;
    Task jobs_;
    std::stop_token jobsCancelled_ = jobs_.begin();
};

}  // namespace warren::app
