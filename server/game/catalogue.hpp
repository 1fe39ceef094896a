#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/kind.hpp"

namespace warren::game {

struct NamedGame {
    std::string name;
    std::shared_ptr<const Game> game;

    /// The name up to its last slash, with that.
    [[nodiscard]] std::string_view folder() const;
    /// The game's title, or its name if it has none.
    [[nodiscard]] const std::string& title() const;
};

/// The games that players can ask for. They name games, never paths, so they cannot reach other files.
class Catalogue {
public:
    explicit Catalogue(std::vector<NamedGame> games);

    /// By folder. The easiest folders and games come first.
    [[nodiscard]] const std::vector<NamedGame>& games() const { return games_; }

    /// Takes a whole name, or its last part where that is unique. Throws `Refusal`.
    [[nodiscard]] const NamedGame& find(std::string_view name) const;

private:
    std::vector<NamedGame> games_;
};

/// The games in the `.txt` files in and below `folder`. `skipped` hears why each broken one is left out.
/// Throws `std::invalid_argument` if the folder cannot be read.
[[nodiscard]] Catalogue scanGames(const std::string& folder,
                                  const std::function<void(const std::string&)>& skipped);

/// The folder of the games that came with this program, found from where the program is.
[[nodiscard]] std::string bundledGamesFolder();

}  // namespace warren::game
