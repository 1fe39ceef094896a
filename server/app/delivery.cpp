// The part of `Directory` that tells the people in a room of its events.

#include "server/app/directory.hpp"

namespace warren::app {

void Directory::publish(rooms::Room& room, const rooms::RoomEvents& events, Session* actor) {
    recorder_->record(room, events);
    for (const rooms::RoomEvent& event : events) {
        if (const auto* played = std::get_if<rooms::Played>(&event)) {
            deliverStep(room, played->step, actor);
        } else {
            deliver(room, event);
        }
    }
}

void Directory::deliver(rooms::Room& room, const rooms::RoomEvent& event) {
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
        for (const Session* visitor : sessionsIn(&room)) {
            visitor->observer().detailsChanged();
        }
    } else if (std::holds_alternative<Started>(event)) {
        for (Session* visitor : sessionsIn(&room)) {
            visitor->follow(visitor->seat().value_or(0));
            visitor->observer().gameStarted();
        }
    } else if (std::holds_alternative<Ended>(event)) {
        deliverEnd(room);
    } else if (const auto* closed = std::get_if<Closed>(&event)) {
        for (const PlayerId player : room.seating().watchers()) {
            evict(player, closed->isKept ? Eviction::RoomPutAside : Eviction::RoomClosed, room);
        }
        rooms_->remove(room);
    }
}

void Directory::deliverStep(const rooms::Room& room, const match::Step& step, Session* actor) {
    const match::Seat seat = step.event.seat;
    if (!step.event.isKey() && step.effect.feedback != match::Feedback::OutOfKeys) {
        actor = nullptr;
    } else if (actor == nullptr || actor->seat() != seat) {
        const rooms::Occupant* occupant = room.seating().find(seat);
        actor = occupant != nullptr ? sessionOf(occupant->player) : nullptr;
    }
    if (actor != nullptr) {
        actor->observer().answered(step.effect);
    }
    if (room.rules().isForOne() && room.seating().watchers().empty()) {
        return;
    }

    for (const Session* visitor : sessionsIn(&room)) {
        for (const match::News& news : step.effect.news) {
            visitor->observer().told(news);
        }
        // The last step is shown with the results.
        if (visitor != actor && step.effect.changed && !step.isOver) {
            visitor->observer().worldChanged();
        }
    }
}

void Directory::deliverSeatChange(const rooms::Room& room, const rooms::SeatChanged& change) {
    using Kind = rooms::SeatChanged::Kind;
    if (change.kind == Kind::Kicked && change.player != players::PlayerId::None) {
        evict(change.player, Eviction::Kicked, room);
    }
    if (!room.seating().isAttended()) {
        rooms_->noteIdle(room);
    }
    // When the last person goes, the watchers are told only that the room has closed.
    for (const Session* visitor : room.seating().hasPeople() ? sessionsIn(&room) : std::vector<Session*>{}) {
        if (visitor->player().id != change.player || change.kind == Kind::MadeHost) {
            visitor->observer().told(change);
        }
    }
}

// A ranked win is told once its rank has been read.
void Directory::deliverEnd(rooms::Room& room) {
    const auto tell = [this, &room] {
        for (const Session* visitor : sessionsIn(&room)) {
            visitor->observer().gameEnded();
        }
    };
    const std::optional<storage::Score> score = Recorder::scoreOf(room);
    if (!score) {
        tell();
        return;
    }
    // The room lasts as long as the winner's wait, which ends if they leave their seat.
    using Rank = std::optional<match::Rank>;
    Session& winner = *sessions_.at(room.seating().occupants().front().player);
    recorder_->rank(room, *score, winner.awaitResult<Rank>([&room, tell](Result<Rank> rank) {
        room.setRank(rank.refusal() == nullptr ? rank.take() : std::nullopt);
        tell();
    }));
}

void Directory::evict(players::PlayerId player, Eviction why, const rooms::Room& room) {
    Session& session = *sessions_.at(player);
    setPlace(session, nullptr);
    session.observer().evicted(why, room);
}

}  // namespace warren::app
