#include "server/game/portals/rules.hpp"

namespace warren::game::portals {

std::optional<Pose> stepFrom(const Level& level, const Pose& pose) {
    const MapSegment& here = level.segment(pose.segment);
    Pose next{pose.segment, pose.position + offsetOf(pose.facing), pose.facing};
    if (const auto& far = here.portal(pose.facing); far && next.position == here.portalCell(pose.facing)) {
        next = {far->segment, level.segment(far->segment).doorstep(far->side), opposite(far->side)};
    }
    const MapSegment& there = level.segment(next.segment);
    if (!there.floor().contains(next.position) || there.buildings.cover(next.position)) {
        return std::nullopt;
    }
    return next;
}

Attempt::Attempt(const Level& level)
    : level_{&level},
      taken_(static_cast<std::size_t>(level.itemCount)),
      itemsLeft_{level.itemCount},
      movesLeft_{level.moves} {}

bool Attempt::stepForward(Pose& pose) {
    const std::optional<Pose> next = stepFrom(*level_, pose);
    if (!next) {
        return false;
    }
    pose = *next;
    --movesLeft_;
    const PointMap<Item>& items = level_->segment(pose.segment).items;
    if (const auto index = items.find(pose.position); index) {
        take(items[*index].value);
    }
    return true;
}

void Attempt::take(const Item& item) {
    itemsLeft_ -= isTaken(item) ? 0 : 1;
    taken_[item.id] = true;
}

Outcome Journey::outcome() const {
    if (attempt_.itemsLeft() == 0) {
        return Outcome::Won;
    }
    return attempt_.movesLeft() == 0 ? Outcome::Lost : Outcome::Playing;
}

bool Journey::act(Pose& pose, Action action) {
    if (action == Action::Left || action == Action::Right) {
        pose.facing = action == Action::Left ? turnedLeft(pose.facing) : turnedRight(pose.facing);
        return true;
    }
    if (action != Action::Up || !attempt_.stepForward(pose)) {
        return false;
    }
    if (attempt_.itemsLeft() == 0 && level_ + 1 < campaign_->levels.size()) {
        earlierMoves_ = moves();
        earlierItems_ = itemsTaken();
        attempt_ = Attempt{*campaign_->levels[++level_]};
        pose = attempt_.level().start;
    }
    return true;
}

}  // namespace warren::game::portals
