#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/players/progress.hpp"

namespace warren::app {

/// Someone's marks in the order of a catalogue, kept up to date so that a menu's frame need not look up
/// thousands of games.
class GameMarks {
public:
    using Games = std::shared_ptr<const game::Catalogue>;

    /// Does nothing if they are for that catalogue already.
    void makeFor(const Games& games, const players::Progress& progress);
    /// `progress` has had that change.
    void note(const players::Progress& change, const players::Progress& progress);

    [[nodiscard]] players::Mark at(std::size_t place) const {
        return marks_.empty() ? players::Mark::NotTried : marks_[place];
    }
    /// How many games have that mark or a better one. It must be better than `NotTried`.
    [[nodiscard]] std::size_t count(players::Mark least) const;
    /// The place of the next game worth playing: from the last one played on, the first that is not won, or
    /// else the first that is not at par. Nothing if all are.
    [[nodiscard]] std::optional<std::size_t> next(const game::Catalogue& games,
                                                  const std::string& lastGame) const;

    /// The places of the games that are won, and whose par has yet to be looked up.
    [[nodiscard]] std::set<std::size_t>& lackingPar() { return lackingPar_; }

private:
    /// Not held, so that an old catalogue is freed on the worker.
    std::weak_ptr<const game::Catalogue> games_;
    /// Empty until one is tried.
    std::vector<players::Mark> marks_;
    std::set<std::size_t> lackingPar_;
};

}  // namespace warren::app
