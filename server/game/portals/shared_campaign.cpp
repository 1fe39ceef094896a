#include "server/game/portals/shared_campaign.hpp"

#include <algorithm>
#include <array>

#include "server/game/portals/draw.hpp"
#include "server/game/portals/solve/solve.hpp"

namespace warren::game::portals {
namespace {

constexpr int kActionsAtOnce = 4;

// Moves are shared, so a computer player leaves an item to a teammate who is clearly nearer to it.
void leaveToTeammates(Attempt& attempt, const Pose& pose, const std::vector<Pose>& teammates) {
    for (const Pose& teammate : teammates) {
        for (const auto& [where, item] : attempt.level().segment(teammate.segment).items) {
            if (teammate.segment != pose.segment ||
                stepsBetween(teammate.position, where) * 2 < stepsBetween(pose.position, where)) {
                attempt.take(item);
            }
        }
    }
}

class SharedCampaign final : public SharedWorld {
public:
    explicit SharedCampaign(const Campaign& campaign) : journey_{campaign} {}

    [[nodiscard]] Seat capacity() const override { return kSeats; }
    void join(Seat seat) override { places_.at(seat) = {journey_.attempt().level().start, 0, true}; }
    void leave(Seat seat) override { places_.at(seat).present = false; }
    void revive(Seat /*seat*/) override {}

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

    [[nodiscard]] Figure figure(Seat seat) const override {
        const Place& place = places_.at(seat);
        return {journey_.level(), place.pose.segment, place.pose.position, place.score};
    }

    void draw(Frame& frame, Seat seat) const override { drawFrame(frame, journey_, places_.at(seat).pose); }

    [[nodiscard]] Errand errand(Seat seat, Skill /*skill*/) const override {
        std::vector<Pose> teammates;
        for (Seat other = 0; other < kSeats; ++other) {
            if (other != seat && places_.at(other).present) {
                teammates.push_back(places_.at(other).pose);
            }
        }
        return [whole = journey_.attempt(), pose = places_.at(seat).pose, teammates](Effort& effort) {
            Attempt share = whole;
            leaveToTeammates(share, pose, teammates);
            return share.itemsLeft() > 0 ? firstOf(solveLevel(share, pose, effort).route, kActionsAtOnce)
                                         : Route{};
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
