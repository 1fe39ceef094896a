#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "server/game/orbs/rules.hpp"
#include "server/game/solve/search_budget.hpp"

namespace warren::game::orbs {

/// A cell's index in a `Maze`.
using Spot = std::size_t;
using Walk = std::vector<Direction>;

struct Tile {
    bool wall = false;
    bool item = false;
    /// Only an orb with an enemy in reach counts: any other changes nothing.
    bool orb = false;
    /// An enemy on an orb's cell does not count either, since it is always eaten.
    bool enemy = false;

    /// Stepping here would kill or spend an orb, so it is never done in passing.
    [[nodiscard]] bool blocks() const { return orb || enemy; }
};

/// What is left on a board, laid out for searching. A copy is cheap to change.
class Maze {
public:
    /// Nothing if `budget` runs out.
    [[nodiscard]] static std::optional<Maze> of(const Field& field, SearchBudget& budget);

    [[nodiscard]] std::size_t size() const { return tiles_.size(); }
    [[nodiscard]] const Tile& operator[](Spot spot) const { return tiles_[spot]; }
    [[nodiscard]] Tile& operator[](Spot spot) { return tiles_[spot]; }

    [[nodiscard]] Spot spotOf(Point cell) const {
        return (static_cast<Spot>(cell.y + 1) * width_) + static_cast<Spot>(cell.x + 1);
    }

    /// A border of walls keeps this in range.
    [[nodiscard]] Spot beside(Spot spot, Direction direction) const {
        return std::array{spot - width_, spot + 1, spot + width_, spot - 1}.at(indexOf(direction));
    }

    /// So that each winning walk must come there.
    void addItem(Spot spot);

    // These three take no notice of changes to the tiles.
    [[nodiscard]] const std::vector<Spot>& items() const { return landmarks_->items; }
    [[nodiscard]] const std::vector<Spot>& orbs() const { return landmarks_->orbs; }
    /// The enemies that this orb's power could reach.
    [[nodiscard]] const std::vector<Spot>& preyOf(Spot orb) const { return landmarks_->prey.at(orb); }

private:
    struct Landmarks {
        std::vector<Spot> items;
        std::vector<Spot> orbs;
        std::map<Spot, std::vector<Spot>> prey;
    };

    std::size_t width_ = 0;
    std::vector<Tile> tiles_;
    std::shared_ptr<const Landmarks> landmarks_;
};

/// A breadth-first search that the caller steers: it takes each spot from `next`, and spreads from those
/// that can be walked through. The source counts only when it is reached again, as in the game.
class Flood {
public:
    explicit Flood(const Maze& maze) : maze_{&maze}, marks_(maze.size()), queue_(maze.size()) {}

    void start(Spot source);
    [[nodiscard]] std::optional<Spot> next() {
        return given_ < queued_ ? std::optional{queue_[given_++]} : std::nullopt;
    }
    void spreadFrom(Spot spot) { spread(spot, marks_[spot].distance + 1); }

    /// Goes wherever `isOpen(spot)` lets it. What stops it is reached, but not passed.
    template <typename IsOpen>
    void fill(Spot source, IsOpen isOpen) {
        start(source);
        while (const std::optional<Spot> spot = next()) {
            if (isOpen(*spot)) {
                spreadFrom(*spot);
            }
        }
    }

    [[nodiscard]] bool reached(Spot spot) const { return marks_[spot].distance > 0; }
    [[nodiscard]] int distance(Spot spot) const { return marks_[spot].distance; }
    [[nodiscard]] Walk walkTo(Spot spot) const;
    /// What the search has cost so far, in `SearchBudget`'s steps.
    [[nodiscard]] std::size_t cost() const { return 4 * queued_; }

    /// The enemies that a player at `source` with this much power could reach.
    [[nodiscard]] std::vector<Spot> preyAround(Spot source, int power);

private:
    struct Mark {
        int distance = 0;
        Direction cameBy = Direction::Up;
    };

    // The solver spends most of its time here, so the four ways are written out for the compiler.
    void spread(Spot from, int distance) {
        const auto reach = [&](Direction direction) {
            const Spot spot = maze_->beside(from, direction);
            if (!reached(spot) && !(*maze_)[spot].wall) {
                marks_[spot] = {distance, direction};
                queue_[queued_++] = spot;
            }
        };
        reach(Direction::Up);
        reach(Direction::Right);
        reach(Direction::Down);
        reach(Direction::Left);
    }

    const Maze* maze_;
    std::vector<Mark> marks_;
    std::vector<Spot> queue_;
    std::size_t queued_ = 0;
    std::size_t given_ = 0;
};

/// The items that stay out of reach even if every orb ate all the enemies in its reach.
/// `flood` must be over `maze`.
[[nodiscard]] std::vector<Spot> hopelessItems(const Maze& maze, Flood& flood, Spot at, int power);

}  // namespace warren::game::orbs
