#include "server/game/portals/solve/street_walker.hpp"

namespace warren::game::portals {

StreetWalker::StreetWalker(const Streets& streets, StreetSearch& search, Node start, Direction facing,
                           const std::vector<Node>& items)
    : streets_{&streets},
      search_{&search},
      at_{start},
      facing_{facing},
      hasItem_(streets.size()),
      itemsLeft_{items.size()} {
    for (const Node item : items) {
        hasItem_[item] = true;
    }
}

void StreetWalker::fetch(Node item, SearchBudget& budget) {
    if (hasItem_[item] && item == at_) {
        take(wayRound(*streets_, at_).value_or(facing_));
    }
    if (!hasItem_[item]) {
        return;
    }
    search_->start({item});
    while (search_->next() != at_) {
        budget.spend(kStepsANode);
    }
    while (hasItem_[item]) {
        // Straight on where that is as short, since people have to type the turns.
        for (const Direction direction :
             {facing_, turnedLeft(facing_), turnedRight(facing_), opposite(facing_)}) {
            const Street street = streets_->from(at_).at(indexOf(direction));
            if (street.to != kNoNode &&
                search_->distance(street.to) == search_->distance(at_) - street.length) {
                take(direction);
                break;
            }
        }
    }
}

void StreetWalker::fetchNearest(SearchBudget& budget) {
    search_->start({at_});
    search_->next();
    Node node = search_->next();
    while (node != kNoNode && !hasItem_[node]) {
        budget.spend(kStepsANode);
        node = search_->next();
    }
    fetch(node == kNoNode ? at_ : node, budget);
}

void StreetWalker::take(Direction direction) {
    if (direction == turnedLeft(facing_)) {
        extend(route_, Action::Left);
    } else if (direction != facing_) {
        extend(route_, Action::Right, direction == opposite(facing_) ? 2 : 1);
    }
    const Street street = streets_->from(at_).at(indexOf(direction));
    extend(route_, Action::Up, street.length);
    moves_ += street.length;
    facing_ = streets_->facingAfter(at_, direction);
    at_ = street.to;
    if (hasItem_[at_]) {
        hasItem_[at_] = false;
        --itemsLeft_;
    }
}

std::optional<Direction> wayRound(const Streets& streets, Node node) {
    std::optional<Direction> way;
    for (const Direction direction : kDirections) {
        const Node to = streets.from(node).at(indexOf(direction)).to;
        if (to == node || (to != kNoNode && !way)) {
            way = direction;
        }
    }
    return way;
}

}  // namespace warren::game::portals
