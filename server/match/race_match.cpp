#include <algorithm>
#include <map>
#include <utility>

#include "server/game/playthrough.hpp"
#include "server/match/match.hpp"

namespace warren::match {
namespace {

constexpr GameTime kEndWarning{10'000};

/// A copy of the world for each player. The others are drawn in it, faintly.
class RaceMatch final : public Match {
public:
    static constexpr GameTime kTimeAfterFirstFinish{60'000};

    RaceMatch(const game::Game& game, const std::vector<Seat>& players) : seats_{players} {
        for (const Seat seat : players) {
            racers_.emplace(seat, Racer{game::Playthrough{game}});
        }
    }

    Effect apply(const Event& event) override {
        switch (event.kind) {
            case Event::Kind::Act: return act(event.seat, event.action, event.time);
            case Event::Kind::Tick: return tick();
            case Event::Kind::Leave: racers_.at(event.seat).hasLeft = true; break;
            case Event::Kind::Abandon: stopped_ = true; break;
            default: break;
        }
        return {};
    }

    [[nodiscard]] std::optional<GameTime> nextTick() const override {
        if (countdown_ >= 0) {
            return kCountdown - std::chrono::seconds{countdown_};
        }
        if (finishes_.empty()) {
            return std::nullopt;
        }
        return finishes_.front().time + kTimeAfterFirstFinish - (warnedOfEnd_ ? GameTime{} : kEndWarning);
    }

    [[nodiscard]] bool isOver() const override {
        return stopped_ || std::ranges::none_of(racers_, [](const auto& entry) {
                   return !entry.second.hasLeft && entry.second.play.outcome() == game::Outcome::Playing;
               });
    }

    [[nodiscard]] std::vector<Seat> players() const override { return seats_; }

    [[nodiscard]] Standing standing(Seat seat) const override {
        const Racer& racer = racers_.at(seat);
        const int score = racer.play.state().player.score;
        if (racer.play.outcome() == game::Outcome::Won) {
            return {score, State::Finished};
        }
        if (racer.hasLeft || racer.play.outcome() != game::Outcome::Playing) {
            return {score, racer.hasLeft ? State::Left : State::Out};
        }
        return {score, countdown_ >= 0 ? State::Ready : State::Playing};
    }

    [[nodiscard]] game::PlayerState playerState(Seat seat) const override {
        return racers_.at(seat).play.state().player;
    }
    [[nodiscard]] game::Snapshot snapshot(Seat seat) const override {
        return racers_.at(seat).play.snapshot();
    }

    void draw(Frame& frame, Seat viewpoint, game::Camera camera) const override {
        const game::Playthrough& own = racers_.at(viewpoint).play;
        own.draw(frame, camera);
        const game::PlayerState viewer = own.state().player;
        for (const auto& [seat, racer] : racers_) {
            const game::PlayerState rival = racer.play.state().player;
            // A rival is drawn only on an empty cell, so that it hides nothing.
            if (standing(seat).canMove() && rival.sharesMapWith(viewer) &&
                frame.grid.window().contains(rival.cell) &&
                frame.grid.at(frame.grid.indexOf(rival.cell)).glyph == ' ') {
                frame.grid.put(rival.cell,
                               {digitOf(seat), static_cast<Style>(colourOf(styleOf(seat))) | Style::Dim});
            }
        }
    }

    [[nodiscard]] game::BotPlanner planner(Seat seat, game::Skill /*skill*/) const override {
        const auto search = racers_.at(seat).play.search();
        if (!search) {
            return nullptr;
        }
        return [search](game::SearchBudget& budget) {
            const game::Route route = search(budget).route;
            return route.empty() ? game::Route{{game::Action::Quit, 1}} : route;
        };
    }

    [[nodiscard]] Results results() const override {
        Results results{Ending::NobodyFinished, {}, {}};
        if (!finishes_.empty()) {
            results = {Ending::RaceWon, {finishes_.front().seat}, {}};
        }
        for (const auto& [seat, time] : finishes_) {
            results.placings.push_back(
                {seat, static_cast<int>(results.placings.size()) + 1, false, std::nullopt,
                 Placing::Finish{time - kCountdown, racers_.at(seat).play.state().moves}});
        }
        for (const Seat seat : seats_) {
            if (const State state = standing(seat).state; state != State::Finished) {
                results.placings.push_back({seat, 0, state == State::Left, std::nullopt, std::nullopt});
            }
        }
        return results;
    }

private:
    struct Racer {
        game::Playthrough play;
        bool hasLeft = false;
    };

    struct Finish {
        Seat seat = 0;
        GameTime time{};
    };

    Effect act(Seat seat, game::Action action, GameTime now) {
        game::Playthrough& play = racers_.at(seat).play;
        Effect effect{.changed = standing(seat).canMove() && play.act(action)};
        if (!effect.changed || play.outcome() == game::Outcome::Playing) {
            return effect;
        }
        if (play.outcome() != game::Outcome::Won) {
            effect.news.push_back({News::Kind::WentOut, seat});
            return effect;
        }
        finishes_.push_back({seat, now});
        const bool startsClock = finishes_.size() == 1 && !isOver();
        effect.news.push_back(
            {startsClock ? News::Kind::StartedLastMinute : News::Kind::Finished, seat, finishes_.size()});
        return effect;
    }

    Effect tick() {
        Effect effect;
        if (countdown_ >= 0) {
            effect.news.push_back({News::Kind::Countdown, 0, static_cast<std::size_t>(countdown_)});
            effect.changed = countdown_-- == 0;
        } else if (std::exchange(warnedOfEnd_, true)) {
            stopped_ = true;
        } else {
            effect.news.push_back({News::Kind::RaceEndsSoon});
        }
        return effect;
    }

    std::vector<Seat> seats_;
    std::map<Seat, Racer> racers_;
    std::vector<Finish> finishes_;
    /// The next number to call out. Racing begins when 0 has been.
    int countdown_ = 3;
    bool warnedOfEnd_ = false;
    bool stopped_ = false;
};

}  // namespace

std::unique_ptr<Match> startRace(const game::Game& game, const std::vector<Seat>& seats) {
    return std::make_unique<RaceMatch>(game, seats);
}

}  // namespace warren::match
