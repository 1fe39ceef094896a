#pragma once

#include <map>
#include <memory>

#include "server/match/match.hpp"

namespace warren::match {

/// Coop and versus: everyone in one world. The world has the rules of movement; this adds those of time.
class SharedMatch final : public Match {
public:
    static constexpr GameTime kRevivalDelay{3'000};
    static constexpr GameTime kLongestWithoutScore{60'000};

    SharedMatch(std::unique_ptr<game::SharedWorld> world, game::Sharing sharing,
                const std::vector<Seat>& players);

    Effect apply(const Event& event) override;
    [[nodiscard]] std::optional<GameTime> nextTick() const override;
    [[nodiscard]] bool isOver() const override {
        return stopped_ || world_->outcome() != game::Outcome::Playing;
    }
    [[nodiscard]] std::vector<Seat> players() const override;
    [[nodiscard]] Standing standing(Seat seat) const override;
    void draw(Frame& frame, Seat viewpoint) const override;
    [[nodiscard]] game::BotPlanner planner(Seat seat, game::Skill skill) const override {
        return world_->planner(seat, skill);
    }
    [[nodiscard]] Results results() const override;

private:
    struct Member {
        bool hasLeft = false;
        std::optional<GameTime> revival;
    };

    void join(Seat seat);
    Effect act(Seat seat, game::Action action, GameTime now);
    Effect tick(GameTime now);

    std::unique_ptr<game::SharedWorld> world_;
    bool against_;
    std::map<Seat, Member> members_;
    GameTime lastScore_{};
    bool warnedOfStalemate_ = false;
    bool stopped_ = false;
};

}  // namespace warren::match
