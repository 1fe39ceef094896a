#include "server/game/portals/shared_campaign.hpp"

#include <algorithm>
#include <array>

#include "server/game/portals/draw.hpp"
#include "server/game/portals/snapshot.hpp"
#include "server/game/portals/solve/solve.hpp"

namespace warren::game::portals {
namespace {

constexpr int kActionsAtOnce = 4;

struct Team {
    std::vector<Pose> seatedBefore;
    Pose own;
    std::vector<Pose> seatedAfter;
};

// Moves are shared, and few, so only one computer player goes: the last in the room who can still finish the
// level. Where nobody can, they walk the last moves off, so that the game ends.
Route routeForTeam(const Attempt& attempt, const Team& team, SearchBudget& budget) {
    const auto solveFrom = [&](const Pose& pose) {
        SearchBudget share = budget.share(2);
        return solveLevel(attempt, pose, share);
    };
    if (std::ranges::any_of(team.seatedAfter, [&](const Pose& pose) { return solveFrom(pose).wins(); })) {
        return {};
    }
    const Solution own = solveFrom(team.own);
    const auto isDoomed = [&](const Pose& pose) { return solveFrom(pose).verdict == Verdict::Unwinnable; };
    if (own.verdict == Verdict::Unwinnable && std::ranges::all_of(team.seatedBefore, isDoomed)) {
        return {{Action::Right, 1}, {Action::Up, kActionsAtOnce}};
    }
    return firstOf(own.route, kActionsAtOnce);
}

class SharedCampaign final : public SharedWorld {
public:
    explicit SharedCampaign(const Campaign& campaign) : journey_{campaign} {}

    void join(Seat seat) override { places_.at(seat) = {journey_.attempt().level().start, 0, true}; }
    void leave(Seat seat) override { places_.at(seat).present = false; }

    Consequence act(Seat seat, Action action) override {
        Place& mover = places_.at(seat);
        const std::size_t level = journey_.level();
        const int itemsBefore = journey_.itemsTaken();
        const bool moved = journey_.act(mover.pose, action);
        mover.score += journey_.itemsTaken() - itemsBefore;
        for (Place& place : places_) {
            place.pose = journey_.level() == level ? place.pose : journey_.attempt().level().start;
        }
        return {moved, journey_.itemsTaken() > itemsBefore, std::nullopt};
    }

    [[nodiscard]] Outcome outcome() const override { return journey_.outcome(); }

    [[nodiscard]] PlayerState playerState(Seat seat) const override {
        const Place& place = places_.at(seat);
        return {.level = journey_.level(),
                .area = place.pose.segment,
                .cell = place.pose.position,
                .score = place.score,
                .facing = place.pose.facing};
    }

    void draw(Frame& frame, Seat seat, Camera camera) const override {
        drawFrame(frame, journey_, places_.at(seat).pose, camera);
    }

    [[nodiscard]] Snapshot snapshot() const override { return snapshotOf(journey_.attempt()); }

    [[nodiscard]] BotPlanner planner(Seat seat, Skill /*skill*/) const override {
        Team team{{}, places_.at(seat).pose, {}};
        for (Seat other = 0; other < kSeats; ++other) {
            if (other != seat && places_.at(other).present) {
                (other < seat ? team.seatedBefore : team.seatedAfter).push_back(places_.at(other).pose);
            }
        }
        return [attempt = journey_.attempt(), team](SearchBudget& budget) {
            return routeForTeam(attempt, team, budget);
        };
    }

private:
    struct Place {
        Pose pose;
        int score = 0;
        bool present = false;
    };

    Journey journey_;
    std::array<Place, kSeats> places_{};
};

}  // namespace

std::unique_ptr<SharedWorld> shareCampaign(const Campaign& campaign) {
    return std::make_unique<SharedCampaign>(campaign);
}

}  // namespace warren::game::portals
