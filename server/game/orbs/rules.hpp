#pragma once

#include <vector>

#include "server/game/controls.hpp"
#include "server/game/direction.hpp"
#include "server/game/orbs/board.hpp"

namespace warren::game::orbs {

constexpr int kFullPower = 7;

[[nodiscard]] constexpr Action actionOf(Direction direction) {
    return std::array{Action::Up, Action::Right, Action::Down, Action::Left}.at(indexOf(direction));
}

struct Player {
    Point position;
    int power = 0;
    int score = 0;
    bool dead = false;
};

/// What is left on a board. It is apart from `Player`, so that several can share one.
class Field {
public:
    explicit Field(const Board& board);

    [[nodiscard]] const Board& board() const { return *board_; }
    [[nodiscard]] int itemsLeft() const { return itemsLeft_; }
    /// `index` is a place in `Board::things`.
    [[nodiscard]] bool isCleared(std::size_t index) const { return cleared_[index]; }

    /// Plays one movement key.
    void move(Player& player, Direction direction);

private:
    void meet(Player& player, std::size_t index);

    const Board* board_;
    std::vector<bool> cleared_;
    int itemsLeft_;
};

}  // namespace warren::game::orbs
