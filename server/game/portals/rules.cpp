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
    if (const auto index = items.find(pose.position); index && !isTaken(items[*index].value)) {
        taken_[items[*index].value.id] = true;
        --itemsLeft_;
    }
    return true;
}

}  // namespace warren::game::portals
