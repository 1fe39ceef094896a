#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/frame.hpp"
#include "common/geometry.hpp"
#include "common/interface.hpp"
#include "server/game/controls.hpp"
#include "server/game/files.hpp"
#include "server/game/snapshot.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::game {

enum class Outcome : std::uint8_t { Playing, Won, Lost, Quit };

struct PlayerState {
    /// From 0.
    std::size_t level = 0;
    /// Which of the level's maps the player is on.
    int area = 0;
    Point cell;
    int score = 0;
    bool alive = true;
    bool powered = false;
    /// While powered: how many more steps are safe from enemies.
    int safeSteps = 0;
    /// Nothing in a game where each arrow steps its own way.
    std::optional<Direction> facing = std::nullopt;

    [[nodiscard]] bool sharesMapWith(const PlayerState& other) const {
        return level == other.level && area == other.area;
    }
};

/// A one-player world, as data.
struct WorldState {
    /// Never `Quit`, which a world knows nothing about.
    Outcome outcome = Outcome::Playing;
    /// In all levels so far, in the unit of par.
    long long moves = 0;
    PlayerState player;
    /// May be empty.
    std::string_view levelTitle;
};

/// The distance along rows and columns, ignoring walls.
[[nodiscard]] inline int stepsBetween(Point a, Point b) {
    return std::abs(a.y - b.y) + std::abs(a.x - b.x);
}

/// How a frame's window lies on the map.
enum class Camera : std::uint8_t {
    /// As the rules say, which a transcript must show.
    Exact,
    /// No larger than the map needs, and still where it all fits. For a terminal's full screen.
    Fitted,
};

/// One player's game in progress. It must not outlive the `Game` that started it. `Playthrough` adds
/// quitting and restarting.
class World : public Interface {
public:
    /// Takes one of the four arrows' actions, while the outcome is `Playing`. False if nothing changed.
    virtual bool move(Action action) = 0;
    [[nodiscard]] virtual WorldState state() const = 0;
    [[nodiscard]] virtual std::unique_ptr<World> clone() const = 0;
    /// Sets the frame's header, grid and focus.
    virtual void draw(Frame& frame, Camera camera) const = 0;
    /// What changes, apart from the player. Without it, bots see only their `PlayerState`.
    [[nodiscard]] virtual Snapshot snapshot() const { return {}; }
};

struct LegendEntry {
    Cell symbol;
    /// What the page draws for it: a name from client/web/shapes.js.
    std::string_view shape;
    /// Empty to leave it out of the help.
    std::string meaning{};  // NOLINT(readability-redundant-member-init): may be left out.
};

/// What menus and help screens say about one game file.
struct Description {
    Heading heading;
    std::string size;
    std::size_t levels = 1;
    std::vector<LegendEntry> legend;
    /// Of each frame.
    std::size_t cells = 0;
};

struct GameKind;

/// A loaded game file. It never changes, so all who play it share one.
class Game : public Interface {
public:
    Game(const GameKind& kind, Description description, Controls controls)
        : kind_{&kind}, description_{std::move(description)}, controls_{std::move(controls)} {}

    [[nodiscard]] const GameKind& kind() const { return *kind_; }
    [[nodiscard]] const Description& description() const { return description_; }
    [[nodiscard]] const Controls& controls() const { return controls_; }

    [[nodiscard]] virtual std::unique_ptr<World> start() const = 0;
    /// In one standard form, so that two games that play and look alike have the same files.
    [[nodiscard]] virtual Files files() const = 0;
    /// The hash of those. The first call takes as long as the game is large, so whoever loads a game for a
    /// server makes it. Once the game is shared, it is for the game thread alone.
    [[nodiscard]] const std::string& version() const {
        if (version_.empty()) {
            version_ = hashOf(encode(files()));
        }
        return version_;
    }
    /// That level alone, as a game. Null for a kind whose games have only one.
    [[nodiscard]] virtual std::shared_ptr<const Game> level(std::size_t /*index*/) const { return nullptr; }
    /// What never changes in that level, for bots.
    [[nodiscard]] virtual Snapshot layout(std::size_t /*level*/) const { return {}; }

private:
    const GameKind* kind_;
    Description description_;
    Controls controls_;
    mutable std::string version_;
};

}  // namespace warren::game
