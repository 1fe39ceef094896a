// The part of the directory that takes a room's events to the recorder and to the people there. directory.cpp
// moves people between places.

#include <algorithm>
#include <utility>

#include "server/app/directory.hpp"

namespace warren::app {
namespace {

bool hasPostsFor(const Session& session) {
    const Audience* audience = session.membership().audience.get();
    return audience != nullptr && audience->hasNewsFor(session);
}

}  // namespace

void Directory::publish(Room& room, const rooms::RoomEvents& events, Session* actor) {
    // First, so that the ending's wait for its own record covers this too.
    if (!events.empty() && std::holds_alternative<rooms::Ended>(events.back()) && room.rules().isForOne()) {
        progress_->noteEnding(*hostOf(room));
    }
    recorder_->record(room, events);
    if (actor != nullptr && actor->room() != &room) {
        actor->tickets_.add(room.ticket());
    }
    // Most keys are a solo player's, with nobody else to tell.
    if (const auto* played = events.size() == 1 ? std::get_if<rooms::Played>(&events.front()) : nullptr;
        played != nullptr && room.rules().isForOne() && room.seating().watchers().empty()) {
        deliverStep(room, played->step, actor);
        return;
    }
    const std::shared_ptr<Audience> audience = gatherAudience(room);
    for (const rooms::RoomEvent& event : events) {
        if (const auto* played = std::get_if<rooms::Played>(&event)) {
            deliverStep(room, played->step, actor);
        } else {
            deliver(room, event);
        }
    }
    spread(audience);
}

void Directory::advance(Room& room) {
    const rooms::RoomEvents events = room.advance();
    const auto isComputersKey = [&room](const rooms::RoomEvent& event) {
        const auto* played = std::get_if<rooms::Played>(&event);
        const rooms::Occupant* actor =
            played != nullptr ? room.seating().find(played->step.event.seat) : nullptr;
        return actor != nullptr && actor->isBot();
    };
    if (const auto keys = std::ranges::count_if(events, isComputersKey); keys > 0) {
        budgets_->chargeEvents(room.run()->sponsor(), static_cast<std::size_t>(keys));
    }
    publish(room, events);
}

void Directory::say(Session& speaker, Message message) {
    const std::shared_ptr<Audience> audience =
        speaker.room() != nullptr ? gatherAudience(*speaker.room()) : audienceOf(nullptr);
    players_->noteSeen(speaker.player());
    post(speaker.room(), {std::move(message), speaker.player()}, &speaker);
    spread(audience);
}

void Directory::catchUp(Session& session, bool insists) {
    if (hasPostsFor(session)) {
        tell(session, insists);
    }
    if (match::Replay* replay = session.replay();
        replay != nullptr && replay->isDue() && !session.observer().isBehind()) {
        session.observer().replayMoved(replay->step());
    }
}

void Directory::tellActor(Session& actor) {
    if (hasPostsFor(actor)) {
        tell(actor, false);
    }
}

bool Directory::hasNewsFor(const Session& session) {
    return hasPostsFor(session) || (session.replay() != nullptr && session.replay()->isDue());
}

void Directory::deliver(Room& room, const rooms::RoomEvent& event) {
    using namespace rooms;
    if (const auto* change = std::get_if<SeatChanged>(&event)) {
        deliverSeatChange(room, *change);
    } else if (const auto* watcher = std::get_if<WatcherChanged>(&event)) {
        if (watcher->kind == WatcherChanged::Kind::Kicked) {
            evict(watcher->player, Eviction::Kicked, room);
        }
        rooms_->noteIdle(room);
    } else if (const auto* replaced = std::get_if<Replaced>(&event)) {
        Session& stale = *sessions_.at(replaced->player);
        setPlace(stale, nullptr);
        stale.observer().replaced();
    } else if (std::holds_alternative<GraceEnded>(event)) {
        post(&room, {GraceEnded{}});
    } else if (std::holds_alternative<BotsSlowed>(event)) {
        post(&room, {Slowed{Slowed::Budget::Bots}});
    } else if (const auto* changed = std::get_if<RoomChanged>(&event)) {
        rooms_->noteSeats(room);
        post(&room, {*changed}, hostOf(room));
    } else if (const auto* announced = std::get_if<Announced>(&event)) {
        post(&room, {announced->news});
        if (const std::shared_ptr<Audience> audience = audienceOf(&room);
            audience && announced->news == match::News{match::News::Kind::LeadIn}) {
            audience->noteWorldChange(nullptr);
        }
    } else if (std::holds_alternative<Started>(event)) {
        const Session& host = *hostOf(room);
        room.setSponsor(host.payer());
        budgets_->chargeStart(host, audienceOf(&room)->size() - 1);
        post(&room, {Started{}});
    } else if (std::holds_alternative<Reopened>(event)) {
        budgets_->chargeReopening(*hostOf(room), room.seating().watchers().size());
    } else if (std::holds_alternative<Ended>(event)) {
        deliverEnd(room);
    } else if (const auto* closed = std::get_if<Closed>(&event)) {
        deliverClosing(room, closed->isKept ? Eviction::RoomPutAside : Eviction::RoomClosed);
    }
}

void Directory::deliverStep(const Room& room, const match::Step& step, Session* actor) {
    const Seat seat = step.event.seat;
    if (!step.event.isKey() && step.effect.feedback != match::Feedback::OutOfKeys) {
        actor = nullptr;
    } else if (actor == nullptr || actor->seat() != seat) {
        const rooms::Occupant* occupant = room.seating().find(seat);
        actor = occupant != nullptr ? sessionOf(occupant->player) : nullptr;
    }
    if (actor != nullptr) {
        if (hasPostsFor(*actor)) {
            actor->membership().audience->tell(*actor, true);
        }
        actor->observer().answered(step.effect);
    }
    if (room.rules().isForOne() && room.seating().watchers().empty()) {
        return;
    }
    for (const match::News& news : step.effect.news) {
        post(&room, {news});
    }
    // The last step is shown with the results.
    if (const std::shared_ptr<Audience> audience = audienceOf(&room);
        audience && step.effect.changed && !step.isOver) {
        audience->noteWorldChange(actor);
    }
}

void Directory::deliverSeatChange(Room& room, const rooms::SeatChanged& change) {
    using Kind = rooms::SeatChanged::Kind;
    const bool isSentOut = change.kind == Kind::Kicked || change.kind == Kind::OutOfKeys;
    if (isSentOut && change.player != PlayerId::None) {
        evict(change.player, change.kind == Kind::Kicked ? Eviction::Kicked : Eviction::OutOfKeys, room);
    }
    rooms_->noteSeats(room);
    // When the last person goes, the watchers are told only that the room has closed.
    if (!room.seating().hasPeople()) {
        return;
    }
    const Session* host = hostOf(room);
    if (host != nullptr) {
        room.setSponsor(host->payer());
    }
    if (change.kind == Kind::MadeHost || change.kind == Kind::Expired || change.kind == Kind::OutOfKeys) {
        post(&room, {change});
    } else if (change.kind == Kind::Kicked || change.player == PlayerId::None) {
        post(&room, {change}, host);
    } else {
        const Session& source = *sessions_.at(change.player);
        post(&room, {change, source.player(), true}, &source);
    }
}

// A ranked win is told once its rank has been read.
void Directory::deliverEnd(Room& room) {
    const std::optional<storage::Score> score = Recorder::scoreOf(room);
    if (!score) {
        rooms_->noteWaiting(room);
        post(&room, {rooms::Ended{}});
        return;
    }
    // The room lasts as long as the winner's wait, which ends if they leave their seat.
    Session& winner = *sessions_.at(room.seating().occupants().front().player);
    winner.player().wonAsGuest = players::guestNumberOf(score->name).value_or(winner.player().wonAsGuest);
    recorder_->rank(room, *score, winner.awaitResult<match::Rank>([this, &room](Result<match::Rank> rank) {
        room.setRank(rank.refusal() == nullptr ? std::optional{rank.take()} : std::nullopt);
        const std::shared_ptr<Audience> audience = gatherAudience(room);
        post(&room, {rooms::Ended{}});
        spread(audience);
    }));
}

void Directory::deliverClosing(const Room& room, Eviction why) {
    const auto entry = audiences_.extract(&room);
    std::unique_ptr<Room> closed = rooms_->remove(room);
    if (entry) {
        entry.mapped()->close(std::move(closed), why);
    }
}

void Directory::post(const Room* room, Audience::Post post, const Session* source) {
    if (const std::shared_ptr<Audience> audience = audienceOf(room)) {
        audience->post(std::move(post));
        if (source != nullptr) {
            budgets_->chargeLine(*source, audience->size() - (source->room() == room ? 1 : 0));
        }
    }
}

void Directory::spread(const std::shared_ptr<Audience>& audience) {
    constexpr std::size_t kFewEnoughForNow = 32;
    if (!audience || audience->size() == 0) {
        return;
    }
    const TimeSlice slice{*alarms_};
    if (const Room* room = audience->room(); room != nullptr && !audience->closing()) {
        for (const rooms::Occupant& occupant : room->seating().occupants()) {
            // A solo player's interface goes on as soon as the game is over, so they cannot be told later.
            if (Session* player = sessionOf(occupant.player);
                player != nullptr && (room->rules().isForOne() || !slice.isOver())) {
                tell(*player, room->rules().isForOne());
            }
        }
        if (room->rules().isForOne() && room->seating().watchers().empty()) {
            audiences_.erase(room);
            audience->dissolve();
            return;
        }
    }
    while (audience->size() <= kFewEnoughForNow && !slice.isOver()) {
        Session* member = audience->takeNextInTurn();
        if (member == nullptr) {
            return;
        }
        tell(*member, false);
    }
    if (!std::exchange(audience->isQueued, true)) {
        telling_.add([this, audience] { tellNextMembers(audience); });
        telling_.runSoon();
    }
}

void Directory::tellNextMembers(const std::shared_ptr<Audience>& audience) {
    const TimeSlice slice{*alarms_};
    while (Session* member = audience->takeNextInTurn()) {
        tell(*member, false);
        if (slice.isOver()) {
            telling_.add([this, audience] { tellNextMembers(audience); });
            return;
        }
    }
    audience->isQueued = false;
}

void Directory::tell(Session& session, bool insists) {
    const std::shared_ptr<Audience> audience = session.membership().audience;
    const std::optional<Eviction> closing = audience->closing();
    if (audience->tell(session, insists) && closing) {
        std::ignore = audience->room()->leave(session.player().id);
        evict(session.player().id, *closing, *audience->room());
    }
}

void Directory::forEachSession(const std::function<void(Session&)>& visit) {
    if (!sessions_.empty()) {
        visitSessions(PlayerId::None, sessions_.rbegin()->first, visit);
    }
}

void Directory::visitSessions(PlayerId first, PlayerId last, const std::function<void(Session&)>& visit) {
    const TimeSlice slice{*alarms_};
    for (auto entry = sessions_.lower_bound(first); entry != sessions_.end() && entry->first <= last;
         ++entry) {
        if (slice.isOver()) {
            telling_.add([this, next = entry->first, last, visit] { visitSessions(next, last, visit); });
            telling_.runSoon();
            return;
        }
        visit(*entry->second);
    }
}

std::shared_ptr<Audience> Directory::audienceOf(const Room* room) const {
    const auto found = audiences_.find(room);
    return found == audiences_.end() ? nullptr : found->second;
}

void Directory::setAudience(Session& session, Room* room) {
    if (const std::shared_ptr<Audience> old = session.membership().audience) {
        if (old->room() == room) {
            return;
        }
        old->remove(session);
        if (old->size() == 0 && old->room() != nullptr) {
            audiences_.erase(old->room());
        }
    }
    std::shared_ptr<Audience>& audience = audiences_[room];
    if (!audience) {
        audience = std::make_shared<Audience>(room);
    }
    audience->add(session);
}

std::shared_ptr<Audience> Directory::gatherAudience(Room& room) {
    if (const std::vector<rooms::Occupant>& seated = room.seating().occupants();
        room.rules().isForOne() && !seated.empty()) {
        if (Session* player = sessionOf(seated.front().player);
            player != nullptr && !player->membership().audience) {
            setAudience(*player, &room);
        }
    }
    return audienceOf(&room);
}

Session* Directory::hostOf(const Room& room) const {
    return sessionOf(room.seating().at(room.seating().host()).player);
}

}  // namespace warren::app
