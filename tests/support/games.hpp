#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/catalogue.hpp"
#include "server/game/load.hpp"
#include "server/game/playthrough.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::test {

using Files = std::map<std::string, std::string>;

constexpr std::string_view kDemoWin = "awwdwwdwwwddwwwawdwwww";

/// Reads `text` as the file "game.txt", with `others` beside it.
game::LoadResult readText(const std::string& text, Files others = {});
/// The same, but throws `LoadError`.
std::shared_ptr<const game::Game> gameOf(const std::string& text, Files others = {});

/// A portals game of these levels.
std::shared_ptr<const game::Game> campaignOf(Size viewport, const std::vector<std::string>& levels);

/// The demo; `line`, an orbs corridor won by "ddd"; and `slash`, the same with `/` for right and `?` for
/// left.
game::Catalogue smallCatalogue();

/// A game in progress, with no server around it.
class Play {
public:
    explicit Play(std::shared_ptr<const game::Game> game);

    /// Returns the response to the last of them.
    ui::Response keys(std::string_view keys);

    [[nodiscard]] game::Playthrough& world() { return world_; }
    [[nodiscard]] game::Outcome outcome() const { return world_.outcome(); }
    [[nodiscard]] std::string text() const;
    /// A row of the grid, without the border.
    [[nodiscard]] std::string row(int y) const;

private:
    std::shared_ptr<const game::Game> game_;
    game::Playthrough world_;
};

}  // namespace warren::test
