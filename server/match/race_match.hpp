#pragma once

#include <map>

#include "server/game/playthrough.hpp"
#include "server/match/match.hpp"

namespace warren::match {

/// A copy of the world for each player. The others are drawn in it, faintly.
class RaceMatch final : public Match {
public:
    static constexpr GameTime kCountdown{3'000};
    static constexpr GameTime kTimeAfterFirstFinish{60'000};

    RaceMatch(const game::Game& game, const std::vector<Seat>& players);

    Effect apply(const Event& event) override;
    [[nodiscard]] std::optional<GameTime> nextTick() const override;
    [[nodiscard]] bool isOver() const override;
    [[nodiscard]] std::vector<Seat> players() const override { return seats_; }
    [[nodiscard]] Standing standing(Seat seat) const override;
    void draw(Frame& frame, Seat viewpoint) const override;
    [[nodiscard]] game::BotPlanner planner(Seat seat, game::Skill skill) const override;
    [[nodiscard]] Results results() const override;

private:
    struct Racer {
        game::Playthrough play;
        bool hasLeft = false;
    };

    struct Finish {
        Seat seat = 0;
        GameTime time{};
    };

    Effect act(Seat seat, game::Action action, GameTime now);
    Effect tick();

    std::vector<Seat> seats_;
    std::map<Seat, Racer> racers_;
    std::vector<Finish> finishes_;
    /// The next number to call out. Racing begins when 0 has been.
    int countdown_ = 3;
    bool warnedOfEnd_ = false;
    bool stopped_ = false;
};

}  // namespace warren::match
