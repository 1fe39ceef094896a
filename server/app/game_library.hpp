#pragma once

#include <map>
#include <string>

#include "server/app/budgets.hpp"
#include "server/app/game_keeper.hpp"
#include "server/app/puzzle_names.hpp"
#include "server/app/session.hpp"
#include "server/runtime/sliced_queue.hpp"
#include "server/storage/store.hpp"

namespace warren::app {

struct MadePuzzle {
    game::NamedGame game;
    long long par = 0;
};

/// The games that can be asked for: the catalogue's, their single levels, the daily and ladder puzzles, and
/// those that players have published.
class GameLibrary {
public:
    /// A server's daily puzzles are secret. Those of local play follow from the date alone, so that friends
    /// get the same.
    GameLibrary(game::Catalogue catalogue, storage::Store& store, Budgets& budgets, Worker& worker,
                Alarms& alarms, Calendar calendar, bool hasSecretPuzzles)
        : catalogue_{std::make_shared<const game::Catalogue>(std::move(catalogue))},
          store_{&store},
          budgets_{&budgets},
          worker_{&worker},
          calendar_{std::move(calendar)},
          hasSecretPuzzles_{hasSecretPuzzles},
          keeper_{worker, alarms},
          telling_{alarms},
          guesses_{alarms, Reason::TooManyGuesses} {}

    [[nodiscard]] const GameList& catalogue() const { return catalogue_; }
    void replace(game::Catalogue catalogue);
    /// As `Setup::day`. A game file is no puzzle, whatever it is called.
    [[nodiscard]] std::string dayOfGame(const game::NamedGame& game) const {
        return catalogue_->contains(game) ? "" : dayOfPuzzle(game);
    }

    /// The catalogue has that version, under any name.
    [[nodiscard]] bool isListed(const game::NamedGame& game) const {
        return hasScores(game) && dayOfGame(game).empty() &&
               !catalogue_->placesOf(game.game->version()).empty();
    }
    /// For a game that has come from the store.
    void noteLoaded(const game::NamedGame& game);

    /// Takes a game's name, "daily" for today's puzzle, or "daily-2026-12-25".
    void find(Session& session, std::string_view name, const Next<game::NamedGame>& next);
    /// The same, but makes today's puzzle if nobody has asked for it yet, and takes a ladder puzzle's name.
    void findToPlay(Session& session, std::string_view name, const Next<game::NamedGame>& next);
    /// Such a name is looked for among the published games. The catalogue's own come first.
    [[nodiscard]] bool isPublished(std::string_view name) const;
    void findPublished(Session& session, std::string_view name, const Next<storage::PublishedGame>& next);
    /// Today's puzzle, made if need be, even if a game file is called "daily".
    void findOrMakeDaily(Session& session, const Next<game::NamedGame>& next);
    /// On the session's share of the solver.
    void make(Session& session, const LadderPuzzle& puzzle, const Next<MadePuzzle>& next);
    /// For one of the catalogue's games. Throws `Refusal`.
    [[nodiscard]] game::NamedGame levelOf(const game::NamedGame& whole, std::size_t level);

private:
    void findByName(Session& session, std::string_view name, bool isToPlay,
                    const Next<game::NamedGame>& next);
    void findPuzzle(Session& session, const std::string& day, bool makesIfNone,
                    const Next<game::NamedGame>& next);
    void makePuzzle(Session& session, const std::string& day, const Next<game::NamedGame>& next);

    GameList catalogue_;
    storage::Store* store_;
    Budgets* budgets_;
    Worker* worker_;
    Calendar calendar_;
    bool hasSecretPuzzles_;
    GameKeeper keeper_;
    /// The latest, held so that its par is found once.
    storage::GamePointer puzzle_;
    /// By the whole game's version, so that a large level is hashed and solved once.
    std::map<std::pair<std::string, std::size_t>, std::weak_ptr<const game::Game>> levels_;
    /// Who waits for each day's puzzle, so that it is made once.
    std::map<std::string, std::vector<Callback<bool>>> making_;
    SlicedQueue telling_;
    /// By address, for the names of unlisted games.
    GuessLimit guesses_;
    Task jobs_;
    std::stop_token jobsCancelled_ = jobs_.begin();
};

}  // namespace warren::app
