#include "server/app/directory.hpp"

#include "common/text.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

std::string newToken() {
    constexpr std::size_t kLength = 20;  // 86 bits.
    return randomCode(kLength);
}

}  // namespace

std::string hashOfToken(std::string_view token) {
    return hashOf(uppered(token));
}

void Directory::add(Session& session) {
    session.player_ = &players_->addGuest();
    session.noteActivity(alarms_->now());
    sessions_[session.player().id] = &session;
}

void Directory::remove(Session& session) {
    session.observer_ = nullptr;
    drop(session);
    sessions_.erase(session.player().id);
    players_->remove(*std::exchange(session.player_, nullptr));
}

void Directory::host(Session& session, const match::Setup& setup, const Next<Room*>& next) {
    rooms_->open({setup}, session.await<Room*>([this, &session, next](Room* room) {
        join(session, *room);
        next(room);
    }));
}

void Directory::takeOver(Session& session, match::RoomRecord record) {
    const std::string token = newToken();
    record.seats.push_back({record.host, session.player().name, hashOfToken(token)});
    rooms_->open(record, session.await<Room*>([this, &session, token, record](Room* room) {
        recorder_->recordPast(*room->run(), record.run ? record.run->events : std::vector<match::Event>{});
        resume(session, *room, record.host, token);
    }));
}

void Directory::join(Session& session, Room& room) {
    const std::string token = newToken();
    enter(session, room, room.join(session.player().id, session.player().name, hashOfToken(token)), token);
}

void Directory::watch(Session& session, Room& room) {
    enter(session, room, room.watch(session.player().id), "");
}

void Directory::resume(Session& session, Room& room, Seat seat, std::string token) {
    reclaimName(session.player(), room.seating().at(seat));
    enter(session, room, room.resume(session.player().id, session.player().name, seat), std::move(token));
}

void Directory::watchReplay(Session& session, match::RunRecord run) {
    auto replay = std::make_unique<match::Replay>(
        std::move(run), *alarms_,
        [&session](const match::Effect& effect) { session.observer().replayMoved(effect); });
    leave(session);
    session.replay_ = std::move(replay);
    session.observer().entered();
}

void Directory::leave(Session& session) {
    Room* const room = session.room();
    if (session.isInLobby()) {
        return;
    }
    setPlace(session, nullptr);
    session.observer().left();
    if (room != nullptr) {
        publish(*room, room->leave(session.player().id), &session);
    }
}

void Directory::drop(Session& session) {
    if (Room* const room = session.room()) {
        setPlace(session, nullptr);
        session.observer().left();
        publish(*room, room->drop(session.player().id), &session);
    }
}

// The room has accepted them already, so a refusal leaves them where they were.
void Directory::enter(Session& session, Room& room, const rooms::RoomEvents& events, std::string token) {
    if (session.room() != &room) {
        leave(session);
    }
    setPlace(session, &room, std::move(token));
    publish(room, events);
    session.observer().entered();
}

void Directory::setPlace(Session& session, Room* room, std::string token) {
    // A watcher's command to the store goes on, even if their room closes meanwhile.
    if (session.seat() || session.awaitsSolver()) {
        session.cancelWait();
    }
    const rooms::Occupant* occupant =
        room != nullptr ? room->seating().findPlayer(session.player().id) : nullptr;
    session.ticket_ = session.ticket();
    session.room_ = room;
    session.seat_ = occupant != nullptr ? std::optional{occupant->seat} : std::nullopt;
    session.token_ = std::move(token);
    session.replay_.reset();
    session.follow(session.seat().value_or(0));
    session.noteActivity(alarms_->now());
}

// A seat's name is taken back from its last connection, and from a guest in the lobby who was only given it.
void Directory::reclaimName(players::Player& player, const rooms::Occupant& occupant) {
    if (const Session* stale = sessionOf(occupant.player)) {
        players_->makeGuest(stale->player());
    }
    players::Player* holder = players_->named(occupant.name);
    if (holder != nullptr && holder != &player && !holder->choseName &&
        sessionOf(holder->id)->room() == nullptr) {
        players_->makeGuest(*holder);
    }
    players_->renameIfFree(player, occupant.name);
}

Session* Directory::sessionOf(PlayerId player) const {
    const auto found = sessions_.find(player);
    return found == sessions_.end() ? nullptr : found->second;
}

std::vector<Session*> Directory::sessionsIn(const Room* room) const {
    std::vector<Session*> found;
    if (room != nullptr) {
        for (const PlayerId player : room->seating().visitors()) {
            found.push_back(sessions_.at(player));
        }
        return found;
    }
    for (const auto& [player, session] : sessions_) {
        if (session->room() == nullptr) {
            found.push_back(session);
        }
    }
    return found;
}

void Directory::publish(Room& room, const rooms::RoomEvents& events, Session* actor) {
    recorder_->record(room, events);
    if (actor != nullptr && actor->room() != &room) {
        actor->ticket_ = std::max(actor->ticket_, room.ticket());
    }
    for (const rooms::RoomEvent& event : events) {
        if (const auto* played = std::get_if<rooms::Played>(&event)) {
            deliverStep(room, played->step, actor);
        } else {
            deliver(room, event);
        }
    }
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

void Directory::deliverStep(const Room& room, const match::Step& step, Session* actor) {
    const Seat seat = step.event.seat;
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

void Directory::deliverSeatChange(const Room& room, const rooms::SeatChanged& change) {
    using Kind = rooms::SeatChanged::Kind;
    if (change.kind == Kind::Kicked && change.player != PlayerId::None) {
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
void Directory::deliverEnd(Room& room) {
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
    Session& winner = *sessions_.at(room.seating().occupants().front().player);
    recorder_->rank(room, *score, winner.awaitResult<match::Rank>([&room, tell](Result<match::Rank> rank) {
        room.setRank(rank.refusal() == nullptr ? std::optional{rank.take()} : std::nullopt);
        tell();
    }));
}

void Directory::evict(PlayerId player, Eviction why, const Room& room) {
    Session& session = *sessions_.at(player);
    setPlace(session, nullptr);
    session.observer().evicted(why, room);
}

}  // namespace warren::app
