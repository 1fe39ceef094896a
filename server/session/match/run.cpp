#include "server/session/match/run.hpp"

#include <algorithm>
#include <utility>

#include "server/session/match/race_match.hpp"

namespace warren::session {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostQueuedOnFullScreen = 3;
constexpr auto kTimeToThink = 250ms;
constexpr GameTime kRestWhenStuck = 700ms;

struct Temper {
    GameTime betweenKeys;
    /// Before setting off on a new map: people have to look at it first.
    GameTime toLook;
};

// In a race the computer knows the best route at once, so it needs a bigger handicap there.
Temper temperOf(game::Skill skill, Mode mode) {
    if (skill == game::Skill::Easy) {
        return mode == Mode::Race ? Temper{650ms, 4s} : Temper{420ms, 2s};
    }
    return mode == Mode::Race ? Temper{260ms, 1500ms} : Temper{190ms, 1s};
}

Event eventOf(GameTime time, Event::Kind kind, Seat seat = 0, game::Action action = game::Action::Unknown) {
    return {time, kind, static_cast<std::uint8_t>(seat), action};
}

}  // namespace

Run::Run(Hub& hub, std::string id, std::shared_ptr<const game::Game> game, Mode mode,
         std::vector<Seat> players, Listener listener)
    : hub_{&hub},
      id_{std::move(id)},
      game_{std::move(game)},
      mode_{mode},
      firstPlayers_{std::move(players)},
      listener_{std::move(listener)},
      match_{startMatch(*game_, mode, firstPlayers_)},
      started_{hub.now()},
      alarm_{hub.alarms(), [this] { advance(); }} {
    if (mode != Mode::Solo) {
        alarm_.setFor(started_);
    }
}

void Run::submit(Seat seat, game::Action action, Keyboard keyboard) {
    if (mode_ == Mode::Solo) {
        apply(eventOf(now(), Event::Kind::Act, seat, action));
        return;
    }
    game::Route& queued = hands_[seat].queued;
    const bool dropped = keyboard == Keyboard::FullScreen &&
                         (!match_->standing(seat).canMove() || queued.size() >= kMostQueuedOnFullScreen ||
                          (!queued.empty() && queued.back().action == action));
    if (!dropped) {
        extend(queued, action);
        advance();
    }
}

void Run::undo() {
    apply(eventOf(now(), Event::Kind::Undo));
}

void Run::noteAssistance() {
    apply(eventOf(now(), Event::Kind::Assist));
}

void Run::abandon() {
    apply(eventOf(now(), Event::Kind::Abandon));
}

void Run::restore(const RunRecord& record, Duration elapsed) {
    match_ = replayed(record, record.events.size());
    events_ = mode_ == Mode::Solo ? std::vector<Event>{} : record.events;
    eventCount_ = record.events.size();
    lastEventTime_ = record.events.empty() ? GameTime{} : record.events.back().time;
    started_ = hub_->now() - std::max<Duration>(lastEventTime_, elapsed);
}

void Run::saveAll(const std::vector<Event>& events) const {
    std::string bytes;
    GameTime previous{};
    for (const Event& event : events) {
        bytes += encode(event, std::exchange(previous, event.time));
    }
    hub_->archive()->store().appendEvents(id_, bytes);
}

void Run::setScript(Seat seat, std::vector<Event> keys) {
    const auto played = std::ranges::count_if(
        events_, [&](const Event& event) { return event.isPlayers() && event.seat == seat; });
    std::ranges::reverse(keys);
    keys.resize(keys.size() - std::min(keys.size(), static_cast<std::size_t>(played)));
    hands_[seat].script = std::move(keys);
}

bool Run::hasQueued(Seat seat) const {
    const auto found = hands_.find(seat);
    return found != hands_.end() && !found->second.queued.empty();
}

void Run::forgetQueued(Seat seat) {
    if (hasQueued(seat) && !hands_[seat].skill) {
        hands_[seat].queued.clear();
    }
}

void Run::setSkill(Seat seat, std::optional<game::Skill> skill) {
    if (skill) {
        hands_[seat].skill = skill;
        hands_[seat].nextKey = now() + temperOf(*skill, mode_).toLook;
        alarm_.setFor(hub_->now());
    }
}

void Run::join(Seat seat, std::optional<game::Skill> skill) {
    setSkill(seat, skill);
    apply(eventOf(now(), Event::Kind::Join, seat));
}

void Run::leave(Seat seat) {
    const GameTime time = now();
    hands_.erase(seat);
    tickUpTo(time);
    if (!match_->isOver()) {
        apply(eventOf(time, Event::Kind::Leave, seat));
    }
    advance();
}

void Run::setAttended(bool attended) {
    if (mode_ == Mode::Solo || attended != pausedAt_.has_value()) {
        return;
    }
    started_ += hub_->now() - pausedAt_.value_or(hub_->now());
    pausedAt_ = attended ? std::nullopt : std::optional{hub_->now()};
    alarm_.setFor(hub_->now());
}

GameTime Run::now() const {
    return std::chrono::duration_cast<GameTime>(pausedAt_.value_or(hub_->now()) - started_);
}

void Run::advance() {
    if (pausedAt_) {
        return;
    }
    const GameTime time = now();
    tickUpTo(time);
    // Whoever has waited longest goes first, so that a low seat has no advantage.
    std::vector<std::pair<GameTime, Seat>> ready;
    for (const auto& [seat, hand] : hands_) {
        if (const auto due = dueOf(seat, hand); due && *due <= time) {
            ready.emplace_back(*due, seat);
        }
    }
    std::ranges::sort(ready);
    for (const auto& [due, seat] : ready) {
        if (!match_->isOver()) {
            play(seat, hands_[seat], time);
        }
    }
    if (match_->isOver()) {
        hands_.clear();
        alarm_.cancel();
        return;
    }
    GameTime next = match_->nextTick().value_or(GameTime::max());
    for (const auto& [seat, hand] : hands_) {
        next = std::min(next, dueOf(seat, hand).value_or(next));
    }
    if (next == GameTime::max()) {
        alarm_.cancel();
    } else {
        alarm_.setFor(started_ + next);
    }
}

void Run::tickUpTo(GameTime time) {
    for (auto tick = match_->nextTick(); tick && *tick <= time && !match_->isOver();
         tick = match_->nextTick()) {
        apply(eventOf(*tick, Event::Kind::Tick));
    }
}

std::optional<GameTime> Run::dueOf(Seat seat, const Hand& hand) const {
    const Standing standing = match_->standing(seat);
    if (!hand.script.empty() && standing.canMove()) {
        return std::max(hand.nextKey, hand.script.back().time + RaceMatch::kCountdown);
    }
    const bool hasWork = hand.skill ? standing.canMove() && !hand.thinking.isRunning()
                                    : !hand.queued.empty() && standing.state != State::Ready;
    return hasWork ? std::optional{hand.nextKey} : std::nullopt;
}

void Run::play(Seat seat, Hand& hand, GameTime time) {
    if (!hand.script.empty()) {
        extend(hand.queued, hand.script.back().action);
        hand.script.pop_back();
    }
    if (!hand.queued.empty()) {
        const GameTime pace = mode_ == Mode::Coop ? GameTime{} : kPace;
        hand.nextKey = time + (hand.skill ? temperOf(*hand.skill, mode_).betweenKeys : pace);
        apply(eventOf(time, Event::Kind::Act, seat, takeFirst(hand.queued)));
    } else if (hand.skill && match_->standing(seat).canMove()) {
        think(seat, hand);
    }
}

void Run::think(Seat seat, Hand& hand) {
    const game::Skill skill = hand.skill.value_or(game::Skill::Easy);
    hand.thinking.start(
        hub_->worker(), Worker::Lane::Bots,
        // The planner refers to the game, which must outlive it even if the room does not.
        [game = game_, planner = match_->planner(seat, skill)](const std::stop_token& stop) {
            game::SearchBudget budget{kTimeToThink, stop};
            return planner(budget);
        },
        [this, &hand, skill](game::Route route) {
            // In a race, each planner is a whole level.
            const GameTime pause = mode_ == Mode::Race ? temperOf(skill, mode_).toLook : GameTime{};
            hand.nextKey = now() + (route.empty() ? kRestWhenStuck : pause);
            hand.queued = std::move(route);
            advance();
        });
}

void Run::apply(const Event& event) {
    const Effect effect = match_->apply(event);
    for (auto& [seat, hand] : hands_) {
        if (hand.skill && (effect.upsetsAllPlans || (effect.upsetsPlan && seat == event.seat))) {
            hand.queued.clear();
            hand.thinking.cancel();
        }
    }
    if (mode_ != Mode::Solo) {
        events_.push_back(event);
    }
    Archive* const archive = hub_->archive();
    if (archive != nullptr) {
        archive->store().appendEvents(id_, encode(event, lastEventTime_));
    }
    lastEventTime_ = event.time;
    ++hub_->totals().events;
    listener_(event, effect);
    // A solo game that is not saved takes up nothing, however long it is.
    if (++eventCount_ >= kMostEvents && !match_->isOver() && (archive != nullptr || mode_ != Mode::Solo)) {
        apply(eventOf(event.time, Event::Kind::Abandon));
    }
}

}  // namespace warren::session
