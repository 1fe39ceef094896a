#include "server/app/directory.hpp"

#include "common/text.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

bool hasLargeFrames(const game::Game& game) {
    constexpr std::size_t kManyCells = 20'000;
    return game.description().cells > kManyCells;
}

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
    setAudience(session, nullptr);
}

void Directory::remove(Session& session) {
    session.observer_ = nullptr;
    drop(session);
    audienceOf(nullptr)->remove(session);
    sessions_.erase(session.player().id);
    players_->remove(*std::exchange(session.player_, nullptr));
}

void Directory::host(Session& session, const match::Setup& setup, const Next<Room*>& next) {
    rooms_->open(rooms::RestoredRoom{{setup}}, session.await<Room*>([this, &session, next](Room* room) {
        join(session, *room);
        next(room);
    }));
}

void Directory::takeOver(Session& session, rooms::RestoredRoom restored, std::vector<match::Event> events) {
    const std::string token = newToken();
    const Seat seat = restored.record.host;
    restored.record.seats.push_back({seat, session.player().name, hashOfToken(token)});
    const auto past = std::make_shared<std::vector<match::Event>>(std::move(events));
    rooms_->open(std::move(restored), session.await<Room*>([this, &session, token, seat, past](Room* room) {
        recorder_->recordPast(*room->run(), std::move(*past));
        resume(session, *room, seat, token);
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
    auto replay =
        std::make_unique<match::Replay>(std::move(run), *alarms_, [this, &session] { catchUp(session); });
    leave(session);
    session.hasLargeFrames_ = hasLargeFrames(*replay->record().game.game);
    session.replay_ = std::move(replay);
    session.observer().entered();
}

void Directory::leave(Session& session) {
    Room* const room = session.room();
    if (session.isInLobby()) {
        return;
    }
    const std::shared_ptr<Audience> keepsClosedRoom = session.membership().audience;
    setPlace(session, nullptr);
    session.observer().left();
    if (room != nullptr) {
        publish(*room, room->leave(session.player().id), &session);
    }
}

void Directory::drop(Session& session) {
    if (Room* const room = session.room()) {
        const std::shared_ptr<Audience> keepsClosedRoom = session.membership().audience;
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
    session.tickets_ = session.tickets();
    setAudience(session, room);
    session.room_ = room;
    session.hasLargeFrames_ = room != nullptr && hasLargeFrames(room->game());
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

void Directory::evict(PlayerId player, Eviction why, const Room& room) {
    Session& session = *sessions_.at(player);
    setPlace(session, nullptr);
    session.observer().evicted(why, room);
}

}  // namespace warren::app
