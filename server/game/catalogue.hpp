#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/game/kind.hpp"

namespace warren::game {

struct NamedGame {
    std::string name;
    std::shared_ptr<const Game> game;
    /// Only those who are given its name may learn of it, so its rooms are private. This is not saved.
    bool isUnlisted = false;

    /// The name up to its last slash, with that.
    [[nodiscard]] std::string_view folder() const;
    /// The game's title, or its name if it has none.
    [[nodiscard]] const std::string& title() const;
};

/// The games that players can ask for. They name games, never paths, so they cannot reach other files.
class Catalogue {
public:
    /// The games that a menu offers, with a heading before each folder's.
    struct Outline {
        struct Row {
            /// Its place in `games`. For a heading, that of the first game under it.
            std::size_t game = 0;
            bool isHeading = false;
        };

        std::vector<Row> rows;
        /// Which rows are games.
        std::vector<int> gameRows;
        /// Which of those is the first in the folder `arenas`, whose games are made for versus.
        std::optional<int> firstArena;
    };
    enum class Filter : std::uint8_t { All, Coop, Versus };

    explicit Catalogue(std::vector<NamedGame> games);

    /// By folder. The easiest folders and games come first.
    [[nodiscard]] const std::vector<NamedGame>& games() const { return games_; }

    /// Takes a whole name, or its last part where that is unique. Throws `Refusal`.
    [[nodiscard]] const NamedGame& find(std::string_view name) const;
    /// By its whole name, in its own letter case. Null if there is none.
    [[nodiscard]] const NamedGame* findExactly(std::string_view name) const;
    /// Some game has that name or last part, in any letter case.
    [[nodiscard]] bool hasName(std::string_view name) const;
    /// That very game, under that name.
    [[nodiscard]] bool contains(const NamedGame& game) const;
    /// Where in `games` those with that `Game::version` are.
    [[nodiscard]] std::span<const std::size_t> placesOf(const std::string& version) const;
    /// The first of those. Null if there is none.
    [[nodiscard]] const NamedGame* findVersion(const std::string& version) const;

    // These are worked out once, so that a list costs only what is shown of it.
    [[nodiscard]] const Outline& outline(Filter filter) const {
        return outlines_.at(static_cast<std::size_t>(filter));
    }
    /// In columns: of whole names, and of their last parts.
    [[nodiscard]] int widestName() const { return widestName_; }
    [[nodiscard]] int widestLastPart() const { return widestLastPart_; }

private:
    void index(std::size_t place);

    std::vector<NamedGame> games_;
    /// Places in `games_`, by whole name and by last part, in small letters.
    std::unordered_map<std::string, std::vector<std::size_t>> byName_;
    std::unordered_map<std::string_view, std::vector<std::size_t>> byVersion_;
    std::array<Outline, 3> outlines_;
    int widestName_ = 0;
    int widestLastPart_ = 0;
};

/// The games in the `.txt` files in and below `folder`. `skipped` hears why each broken one is left out.
/// Throws `std::invalid_argument` if the folder cannot be read.
[[nodiscard]] Catalogue scanGames(const std::string& folder,
                                  const std::function<void(const std::string&)>& skipped);

/// The folder of the games that came with this program, found from where the program is.
[[nodiscard]] std::string bundledGamesFolder();

}  // namespace warren::game
