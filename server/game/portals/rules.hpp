#pragma once

#include <optional>
#include <vector>

#include "server/game/portals/level.hpp"

namespace warren::game::portals {

/// Where a step forward leads; nothing if it is blocked.
[[nodiscard]] std::optional<Pose> stepFrom(const Level& level, const Pose& pose);

/// What is left of a level's items and moves. It is apart from `Pose`, so that several can share one.
class Attempt {
public:
    explicit Attempt(const Level& level);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] int itemsLeft() const { return itemsLeft_; }
    [[nodiscard]] int movesLeft() const { return movesLeft_; }
    [[nodiscard]] bool isTaken(const Item& item) const { return taken_[item.id]; }

    /// False if the step was blocked.
    bool stepForward(Pose& pose);

private:
    const Level* level_;
    std::vector<bool> taken_;
    int itemsLeft_;
    int movesLeft_;
};

}  // namespace warren::game::portals
