#include "server/app/directory.hpp"

#include "common/text.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {

std::string newToken() {
    constexpr std::size_t kLength = 20;  // 86 bits.
    return randomCode(kLength);
}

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

void Directory::join(Session& session, rooms::Room& room) {
    const std::string token = newToken();
    enter(session, room, room.join(session.player().id, session.player().name, hashOfToken(token)), token);
}

void Directory::watch(Session& session, rooms::Room& room) {
    enter(session, room, room.watch(session.player().id), "");
}

void Directory::resume(Session& session, rooms::Room& room, match::Seat seat, std::string token) {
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
    rooms::Room* const room = session.room();
    if (session.isInLobby()) {
        return;
    }
    setPlace(session, nullptr);
    session.observer().left();
    if (room != nullptr) {
        publish(*room, room->leave(session.player().id));
    }
}

void Directory::drop(Session& session) {
    if (rooms::Room* const room = session.room()) {
        setPlace(session, nullptr);
        session.observer().left();
        publish(*room, room->drop(session.player().id));
    }
}

// The room has accepted them already, so a refusal leaves them where they were.
void Directory::enter(Session& session, rooms::Room& room, const rooms::RoomEvents& events,
                      std::string token) {
    if (session.room() != &room) {
        leave(session);
    }
    setPlace(session, &room, std::move(token));
    publish(room, events);
    session.observer().entered();
}

void Directory::setPlace(Session& session, rooms::Room* room, std::string token) {
    // A watcher's command to the store goes on, even if their room closes meanwhile.
    if (session.seat() || session.awaitsSolver()) {
        session.cancelWait();
    }
    const rooms::Occupant* occupant =
        room != nullptr ? room->seating().findPlayer(session.player().id) : nullptr;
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

Session* Directory::sessionOf(players::PlayerId player) const {
    const auto found = sessions_.find(player);
    return found == sessions_.end() ? nullptr : found->second;
}

std::vector<Session*> Directory::sessionsIn(const rooms::Room* room) const {
    std::vector<Session*> found;
    if (room != nullptr) {
        for (const players::PlayerId player : room->seating().visitors()) {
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

}  // namespace warren::app
