#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "server/match/match.hpp"
#include "server/runtime/refusal.hpp"

namespace warren::match {
namespace {

constexpr GameTime kStalemateWarning{10'000};

/// Coop and versus: everyone in one world. The world has the rules of movement; this adds those of time.
class SharedMatch final : public Match {
public:
    static constexpr GameTime kRevivalDelay{3'000};
    static constexpr GameTime kLongestWithoutScore{60'000};

    SharedMatch(std::unique_ptr<game::SharedWorld> world, game::Sharing sharing,
                const std::vector<Seat>& players)
        : world_{std::move(world)}, against_{sharing == game::Sharing::Against} {
        if (const Seat capacity = world_->capacity(); players.size() > capacity) {
            throw Refusal{Reason::BoardTooSmall, {}, static_cast<long long>(capacity)};
        }
        for (const Seat seat : players) {
            join(seat);
        }
    }

    Effect apply(const Event& event) override {
        switch (event.kind) {
            case Event::Kind::Act: return act(event.seat, event.action, event.time);
            case Event::Kind::Tick: return tick(event.time);
            case Event::Kind::Join: join(event.seat); break;
            case Event::Kind::Leave:
                world_->leave(event.seat);
                members_[event.seat] = {true, std::nullopt};
                break;
            case Event::Kind::Abandon: stopped_ = true; break;
            default: break;
        }
        return {};
    }

    [[nodiscard]] std::optional<GameTime> nextTick() const override {
        if (!against_) {
            return std::nullopt;
        }
        GameTime next =
            lastScore_ + kLongestWithoutScore - (warnedOfStalemate_ ? GameTime{} : kStalemateWarning);
        for (const auto& [seat, member] : members_) {
            next = std::min(next, member.revival.value_or(next));
        }
        return next;
    }

    [[nodiscard]] bool isOver() const override {
        return stopped_ || world_->outcome() != game::Outcome::Playing;
    }

    [[nodiscard]] std::vector<Seat> players() const override {
        std::vector<Seat> seats;
        seats.reserve(members_.size());
        for (const auto& [seat, member] : members_) {
            seats.push_back(seat);
        }
        return seats;
    }

    [[nodiscard]] Standing standing(Seat seat) const override {
        const game::PlayerState player = world_->playerState(seat);
        if (members_.at(seat).hasLeft) {
            return {player.score, State::Left};
        }
        if (!player.alive) {
            return {player.score, State::Dead};
        }
        return {player.score, player.powered ? State::Powered : State::Playing};
    }

    [[nodiscard]] game::PlayerState playerState(Seat seat) const override {
        return world_->playerState(seat);
    }
    [[nodiscard]] game::Snapshot snapshot(Seat /*seat*/) const override { return world_->snapshot(); }

    void draw(Frame& frame, Seat viewpoint, game::Camera camera) const override {
        world_->draw(frame, viewpoint, camera);
        const game::PlayerState viewer = world_->playerState(viewpoint);
        for (const auto& [seat, member] : members_) {
            const game::PlayerState other = world_->playerState(seat);
            const bool hidden = viewer.alive && other.cell == viewer.cell;
            if (standing(seat).canMove() && other.sharesMapWith(viewer) && !hidden) {
                frame.grid.put(other.cell, {digitOf(seat),
                                            other.powered ? styleOf(seat) | Style::Reverse : styleOf(seat)});
            }
        }
    }

    [[nodiscard]] game::BotPlanner planner(Seat seat, game::Skill skill) const override {
        return world_->planner(seat, skill);
    }

    [[nodiscard]] Results results() const override {
        const auto merit = [this](Seat seat) {
            return std::pair{!members_.at(seat).hasLeft, standing(seat).score};
        };
        std::vector<Seat> order = players();
        std::ranges::stable_sort(order, std::greater{}, merit);
        const bool isWon = world_->outcome() == game::Outcome::Won;
        const Ending teamsEnding = isWon ? Ending::TeamWon : Ending::TeamLost;
        Results results{against_ ? Ending::Won : teamsEnding, {}, {}};
        for (const Seat seat : order) {
            const auto ahead =
                std::ranges::count_if(order, [&](Seat other) { return merit(other) > merit(seat); });
            const bool hasLeft = members_.at(seat).hasLeft;
            const int place = hasLeft || results.ending == Ending::TeamLost ? 0 : static_cast<int>(ahead) + 1;
            results.placings.push_back({seat, place, hasLeft, standing(seat).score, std::nullopt});
            if (against_ && place == 1) {
                results.seats.push_back(seat);
            }
        }
        return results;
    }

private:
    struct Member {
        bool hasLeft = false;
        std::optional<GameTime> revival;
    };

    void join(Seat seat) {
        world_->join(seat);
        members_[seat] = {};
    }

    Effect act(Seat seat, game::Action action, GameTime now) {
        Effect effect;
        if (!isMovement(action) || !standing(seat).canMove()) {
            effect.changed = false;
            return effect;
        }
        const std::size_t level = world_->playerState(seat).level;
        const game::Consequence consequence = world_->act(seat, action);
        effect.upsetsPlan = !consequence.moved;
        if (consequence.scored) {
            lastScore_ = now;
            warnedOfStalemate_ = false;
        }
        if (const std::optional<Seat> victim = consequence.victim) {
            effect.news.push_back(victim == seat ? News{News::Kind::Died, seat}
                                                 : News{News::Kind::Ate, seat, *victim});
            effect.upsetsAllPlans = true;
            members_[*victim].revival = against_ ? std::optional{now + kRevivalDelay} : std::nullopt;
        }
        if (world_->playerState(seat).level != level) {
            effect.news.push_back({News::Kind::ClearedLevel, seat, level + 1});
            effect.upsetsAllPlans = true;
        }
        return effect;
    }

    Effect tick(GameTime now) {
        Effect effect;
        for (auto& [seat, member] : members_) {
            if (member.revival && *member.revival <= now) {
                member.revival.reset();
                world_->revive(seat);
            }
        }
        if (now >= lastScore_ + kLongestWithoutScore) {
            stopped_ = true;
            effect.news.push_back({News::Kind::Stalemate});
        } else if (now >= lastScore_ + kLongestWithoutScore - kStalemateWarning &&
                   !std::exchange(warnedOfStalemate_, true)) {
            effect.news.push_back({News::Kind::StalemateSoon});
        }
        return effect;
    }

    std::unique_ptr<game::SharedWorld> world_;
    bool against_;
    std::map<Seat, Member> members_;
    GameTime lastScore_{};
    bool warnedOfStalemate_ = false;
    bool stopped_ = false;
};

}  // namespace

std::unique_ptr<Match> startShared(const game::Game& game, Mode mode, const std::vector<Seat>& seats) {
    const bool isCoop = mode == Mode::Coop;
    return std::make_unique<SharedMatch>(isCoop ? game.kind().coop(game) : game.kind().versus(game),
                                         isCoop ? game::Sharing::Together : game::Sharing::Against, seats);
}

}  // namespace warren::match
