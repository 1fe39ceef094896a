#pragma once

#include "server/game/edit/draft.hpp"
#include "server/game/portals/level.hpp"

namespace warren::game::portals {

/// One level's file, being edited. What cannot be done throws `Refusal`.
struct LevelDraft {
    using Portal = std::pair<Wall, Wall>;

    /// As the game's file gives it.
    std::string path;
    std::vector<Area> segments;
    std::vector<Portal> portals;
    Direction facing = Direction::Right;
    int moves = 1;
    FileLayout layout;

    [[nodiscard]] static LevelDraft fresh(std::string path);
    [[nodiscard]] static LevelDraft of(std::string path, const Level& level, const SourceFile& file);

    /// The wall that the cell is in. A corner is in none.
    [[nodiscard]] std::optional<Wall> wallAt(const Place& place) const;
    /// Where that wall's portal leads.
    [[nodiscard]] std::optional<Wall> farEndOf(Wall wall) const;
    /// The wall there, if a new portal can go in it.
    [[nodiscard]] Wall freeWallAt(const Place& place) const;

    void addSegment();
    /// With its portals. The later ones move down a number.
    void removeSegment(int id);

    /// With that budget and those comments.
    [[nodiscard]] std::string text(int budget, const FileLayout& comments) const;
};

}  // namespace warren::game::portals
