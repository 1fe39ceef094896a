#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/game/controls.hpp"
#include "server/game/direction.hpp"
#include "server/game/game.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

constexpr int kFullPower = 7;

struct Player {
    Point position;
    int power = 0;
    int score = 0;
    bool dead = false;

    /// What every movement key does first.
    void drainPower() { power = std::max(power - 1, 0); }
};

// The key that takes power from 1 to 0 is already unprotected, so one step fewer is safe.
[[nodiscard]] inline PlayerState stateOf(const Player& player) {
    return {.cell = player.position,
            .score = player.score,
            .alive = !player.dead,
            .powered = player.power > 0,
            .safeSteps = std::max(player.power - 1, 0)};
}

/// What is left on a board. It is apart from `Player`, so that several can share one.
class Field {
public:
    explicit Field(const Board& board);

    [[nodiscard]] const Board& board() const { return *board_; }
    [[nodiscard]] int itemsLeft() const { return itemsLeft_; }
    /// `index` is a place in `Board::things`.
    [[nodiscard]] bool isCleared(std::size_t index) const {
        return ((cleared_[index / kBitsInWord] >> (index % kBitsInWord)) & 1U) != 0;
    }
    /// Calls `visit(index)` for each place that is cleared.
    template <typename Visit>
    void forEachCleared(Visit visit) const {
        std::size_t first = 0;
        for (std::uint64_t bits : cleared_) {
            for (; bits != 0; bits &= bits - 1) {
                visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
            }
            first += kBitsInWord;
        }
    }

    /// What is still on the cell, if anything.
    [[nodiscard]] std::optional<Things> thingsAt(Point cell) const;

    /// Plays one movement key.
    void move(Player& player, Direction direction);

private:
    static constexpr std::size_t kBitsInWord = 64;

    void meet(Player& player, std::size_t index);

    const Board* board_;
    std::vector<std::uint64_t> cleared_;
    int itemsLeft_;
};

}  // namespace warren::game::orbs
