#pragma once

#include <optional>
#include <vector>

#include "server/game/controls.hpp"
#include "server/game/game.hpp"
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
    void take(const Item& item);

    const Level* level_;
    std::vector<bool> taken_;
    int itemsLeft_;
    int movesLeft_;
};

/// The way through a campaign's levels.
class Journey {
public:
    explicit Journey(const Campaign& campaign) : campaign_{&campaign}, attempt_{*campaign.levels.front()} {}

    [[nodiscard]] const Campaign& campaign() const { return *campaign_; }
    /// From 0.
    [[nodiscard]] std::size_t level() const { return level_; }
    [[nodiscard]] const Attempt& attempt() const { return attempt_; }
    [[nodiscard]] Outcome outcome() const;

    // These count all levels so far.
    [[nodiscard]] long long moves() const {
        return earlierMoves_ + attempt_.level().moves - attempt_.movesLeft();
    }
    [[nodiscard]] int itemsTaken() const {
        return earlierItems_ + attempt_.level().itemCount - attempt_.itemsLeft();
    }

    /// Turns or steps. If that clears the level, `pose` becomes the next one's start. False if nothing
    /// changed.
    bool act(Pose& pose, Action action);

private:
    const Campaign* campaign_;
    std::size_t level_ = 0;
    Attempt attempt_;
    long long earlierMoves_ = 0;
    int earlierItems_ = 0;
};

}  // namespace warren::game::portals
