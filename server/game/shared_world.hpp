#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "server/game/game.hpp"
#include "server/game/solve/search_budget.hpp"
#include "server/game/solve/solution.hpp"

namespace warren::game {

/// From 0. Players see it as a digit from 1.
using Seat = std::size_t;
constexpr Seat kSeats = 8;

enum class Sharing : std::uint8_t { Together, Against };
enum class Skill : std::uint8_t { Easy, Hard };

/// Works out a computer player's next few actions, if it has any. It holds its own copy of the world, so
/// it can run on another thread while the `Game` lives.
using BotPlanner = std::function<Route(SearchBudget&)>;

struct Consequence {
    /// False for a step that was blocked.
    bool moved = false;
    bool scored = false;
    /// The mover, or someone they ate.
    std::optional<Seat> victim;
};

/// A game in progress that several play in. It knows nothing of time.
class SharedWorld : public Interface {
public:
    virtual void join(Seat seat) = 0;
    virtual void leave(Seat seat) = 0;
    /// One of the four arrows' actions, for a living player, while the outcome is `Playing`.
    virtual Consequence act(Seat seat, Action action) = 0;

    /// Everyone's: `Won` once the items are gone.
    [[nodiscard]] virtual Outcome outcome() const = 0;
    /// For any seat that has ever joined.
    [[nodiscard]] virtual PlayerState playerState(Seat seat) const = 0;
    /// As that player would see it alone.
    virtual void draw(Frame& frame, Seat seat, Camera camera) const = 0;

    // A world overrides these only if it needs to.

    /// How many can be in it at once.
    [[nodiscard]] virtual Seat capacity() const { return kSeats; }
    /// As `World::snapshot`.
    [[nodiscard]] virtual Snapshot snapshot() const { return {}; }
    /// Brings a dead player back, in versus.
    virtual void revive(Seat /*seat*/) {}
    /// For a kind that has a solver.
    [[nodiscard]] virtual BotPlanner planner(Seat /*seat*/, Skill /*skill*/) const { return nullptr; }
};

}  // namespace warren::game
