#include "server/game/orbs/rules.hpp"

namespace warren::game::orbs {

Field::Field(const Board& board)
    : board_{&board},
      cleared_((board.things.size() + kBitsInWord - 1) / kBitsInWord),
      itemsLeft_{board.itemCount} {}

std::optional<Things> Field::thingsAt(Point cell) const {
    const auto index = board_->things.find(cell);
    return index && !isCleared(*index) ? std::optional{board_->things[*index].value} : std::nullopt;
}

void Field::move(Player& player, Direction direction) {
    player.drainPower();
    const Point target = player.position + offsetOf(direction);
    if (!board_->isOpen(target)) {
        return;
    }
    player.position = target;
    if (const auto index = board_->things.find(target); index && !isCleared(*index)) {
        meet(player, *index);
    }
}

void Field::meet(Player& player, std::size_t index) {
    const Things things = board_->things[index].value;
    if (things.orb) {
        player.power = kFullPower;
    }
    if (things.enemy && player.power == 0) {
        player.dead = true;
        return;
    }
    cleared_[index / kBitsInWord] |= std::uint64_t{1} << (index % kBitsInWord);
    player.score += (things.item ? 1 : 0) + (things.enemy ? 1 : 0);
    itemsLeft_ -= things.item ? 1 : 0;
}

}  // namespace warren::game::orbs
