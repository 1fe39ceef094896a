#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "server/game/controls.hpp"
#include "server/game/files.hpp"
#include "server/game/shared_world.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game {

/// What the transcript shows for one key: a frame or not, then some whole lines.
struct Response {
    bool showsFrame = true;
    std::string text;
    /// False where nothing happened that could be undone.
    bool changed = true;
};

/// A game in progress. It must not outlive the `Game` that started it.
class World : public Interface {
public:
    /// Once the game is over, only the restarts may be asked for.
    virtual Response act(Action action) = 0;
    [[nodiscard]] virtual Outcome outcome() const = 0;

    [[nodiscard]] virtual PlayerState playerState() const = 0;
    /// In all levels so far, in the unit of par.
    [[nodiscard]] virtual long long moves() const = 0;

    [[nodiscard]] virtual std::unique_ptr<World> clone() const = 0;
    /// The best way to finish this level from here.
    [[nodiscard]] virtual Solution solve(SearchBudget& budget) const = 0;

    /// Sets the frame's header, grid and focus.
    virtual void draw(Frame& frame) const = 0;
    /// What full-screen play adds to the status lines; may be empty.
    [[nodiscard]] virtual std::string note() const = 0;
};

struct LegendEntry {
    Cell symbol;
    std::string meaning;
};

/// What menus and help screens say about a game.
struct Description {
    std::string kind;
    Heading heading;
    std::string size;
    std::size_t levels = 1;
    /// What par counts: "move" or "key".
    std::string unit;
    std::vector<std::string> rules;
    std::vector<LegendEntry> legend;
};

/// A loaded game file. It never changes, so all who play it share one.
class Game : public Interface {
public:
    using Writer = std::function<void(std::string_view)>;

    [[nodiscard]] virtual const Description& description() const = 0;
    [[nodiscard]] virtual const Controls& controls() const = 0;
    [[nodiscard]] virtual std::unique_ptr<World> start() const = 0;
    /// With nobody in it yet. Null where the game has no rules for that.
    [[nodiscard]] virtual std::unique_ptr<SharedWorld> share(Sharing sharing) const = 0;

    /// In one standard form, so that two games that play and look alike have the same files.
    [[nodiscard]] virtual Files files() const = 0;
    /// Each level from its start.
    [[nodiscard]] virtual std::vector<Solution> solve(SearchBudget& budget) const = 0;
    /// Draws every level whole, for its author.
    virtual void chart(const Writer& write) const = 0;
};

}  // namespace warren::game
