#include "server/session/match/shared_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "server/session/refusal.hpp"

namespace warren::session {
namespace {

constexpr GameTime kLullWarning{10'000};

}  // namespace

SharedMatch::SharedMatch(std::unique_ptr<game::SharedWorld> world, game::Sharing sharing,
                         const std::vector<Seat>& players)
    : world_{std::move(world)}, against_{sharing == game::Sharing::Against} {
    if (const Seat capacity = world_->capacity(); players.size() > capacity) {
        throw Refusal{fmt::format("This board has room for only {}.",
                                  counted(static_cast<long long>(capacity), "player"))};
    }
    for (const Seat seat : players) {
        join(seat);
    }
}

Effect SharedMatch::apply(const Event& event) {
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

std::optional<GameTime> SharedMatch::nextTick() const {
    if (!against_) {
        return std::nullopt;
    }
    GameTime next = lastScore_ + kLongestLull - (warnedOfLull_ ? GameTime{} : kLullWarning);
    for (const auto& [seat, member] : members_) {
        next = std::min(next, member.revival.value_or(next));
    }
    return next;
}

std::vector<Seat> SharedMatch::players() const {
    std::vector<Seat> seats;
    seats.reserve(members_.size());
    for (const auto& [seat, member] : members_) {
        seats.push_back(seat);
    }
    return seats;
}

Standing SharedMatch::standing(Seat seat) const {
    const game::PlayerState figure = world_->playerState(seat);
    if (members_.at(seat).hasLeft) {
        return {figure.score, State::Left};
    }
    if (!figure.alive) {
        return {figure.score, State::Dead};
    }
    return {figure.score, figure.powered ? State::Powered : State::Playing};
}

void SharedMatch::draw(Frame& frame, Seat viewpoint) const {
    world_->draw(frame, viewpoint);
    const game::PlayerState viewer = world_->playerState(viewpoint);
    for (const auto& [seat, member] : members_) {
        const game::PlayerState other = world_->playerState(seat);
        const bool hidden = viewer.alive && other.cell == viewer.cell;
        if (standing(seat).canMove() && other.sharesMapWith(viewer) && !hidden) {
            frame.grid.put(other.cell,
                           {digitOf(seat), other.powered ? styleOf(seat) | Style::Reverse : styleOf(seat)});
        }
    }
}

Results SharedMatch::results() const {
    const auto merit = [this](Seat seat) {
        return std::pair{!members_.at(seat).hasLeft, standing(seat).score};
    };
    std::vector<Seat> order = players();
    std::ranges::stable_sort(order, std::greater{}, merit);
    std::vector<Placing> placings;
    for (const Seat seat : order) {
        const auto ahead =
            std::ranges::count_if(order, [&](Seat other) { return merit(other) > merit(seat); });
        const bool hasLeft = members_.at(seat).hasLeft;
        placings.push_back({seat, hasLeft ? 0 : static_cast<int>(ahead) + 1,
                            counted(standing(seat).score, "point") + (hasLeft ? ", left" : "")});
    }
    return {headline(placings), placings};
}

News SharedMatch::headline(const std::vector<Placing>& placings) const {
    News news;
    if (!against_) {
        news.text =
            world_->outcome() == game::Outcome::Won ? "The team won the game." : "The team lost the game.";
        return news;
    }
    for (const Placing& placing : placings) {
        if (placing.place == 1) {
            news.subjects.push_back(placing.seat);
        }
    }
    news.text = news.subjects.size() == 1 ? "won the game." : "share the win.";
    return news;
}

void SharedMatch::join(Seat seat) {
    world_->join(seat);
    members_[seat] = {};
}

Effect SharedMatch::act(Seat seat, game::Action action, GameTime now) {
    Effect effect;
    if (!isMovement(action) || !standing(seat).canMove()) {
        effect.response.changed = false;
        return effect;
    }
    const std::size_t level = world_->playerState(seat).level;
    const game::Consequence consequence = world_->act(seat, action);
    effect.upsetsPlan = !consequence.moved;
    if (consequence.scored) {
        lastScore_ = now;
        warnedOfLull_ = false;
    }
    if (const std::optional<Seat> victim = consequence.victim) {
        effect.news.push_back(victim == seat ? News{{seat}, "died.", {}} : News{{seat}, "ate", victim});
        effect.upsetsAllPlans = true;
        members_[*victim].revival = against_ ? std::optional{now + kRevivalDelay} : std::nullopt;
    }
    if (world_->playerState(seat).level != level) {
        effect.news.push_back({{seat}, fmt::format("cleared level {}.", level + 1), {}});
        effect.upsetsAllPlans = true;
    }
    return effect;
}

Effect SharedMatch::tick(GameTime now) {
    Effect effect;
    for (auto& [seat, member] : members_) {
        if (member.revival && *member.revival <= now) {
            member.revival.reset();
            world_->revive(seat);
        }
    }
    if (now >= lastScore_ + kLongestLull) {
        stopped_ = true;
        effect.news.push_back({{}, "Nobody has scored for a minute.", {}});
    } else if (now >= lastScore_ + kLongestLull - kLullWarning && !std::exchange(warnedOfLull_, true)) {
        effect.news.push_back({{}, "The game ends in 10 seconds, unless someone scores.", {}});
    }
    return effect;
}

}  // namespace warren::session
