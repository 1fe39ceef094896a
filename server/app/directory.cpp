#include "server/app/directory.hpp"

#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

// So that leaving just before a kick does not escape it.
void noteLeaving(const Session& session) {
    if (Room* room = session.room(); room != nullptr && !room->rules().isForOne()) {
        room->changeDoor().noteLeaving(session.player());
    }
}

constexpr std::size_t kTokenLength = 20;  // 86 bits.

std::string newToken() {
    return randomCode(kTokenLength);
}

}  // namespace

std::string tokenOfPublicKey(const Session& session, const Room& room) {
    const PublicKey* key = session.publicKey();
    return key == nullptr ? "" : codeFrom(key->secret + room.code(), kTokenLength);
}

void Directory::add(Session& session) {
    session.player_ = &players_->addGuest(session.origin().address);
    budgets_->noteArrival(session);
    session.noteActivity(alarms_->now());
    sessions_[session.player().id] = &session;
    setAudience(session, nullptr);
}

void Directory::remove(Session& session) {
    session.observer_ = nullptr;
    drop(session);
    closeEditor(session);
    budgets_->passOnDebts(session);
    audienceOf(nullptr)->remove(session);
    sessions_.erase(session.player().id);
    players_->remove(*std::exchange(session.player_, nullptr));
}

void Directory::host(Session& session, match::Setup setup, const Next<Room*>& next) {
    setup.isPrivate = setup.isPrivate || setup.game.isUnlisted;
    rooms_->open(rooms::RestoredRoom{{std::move(setup)}},
                 session.await<Room*>([this, &session, next](Room* room) {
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
        std::unique_ptr<Session::Viewing> review;
        if (session.replay() != nullptr && session.replayedRun().review) {
            review = std::move(session.viewing_);
            review->putAside = std::move(session.replay_);
        }
        resume(session, *room, seat, {token});
        session.viewing_ = std::move(review);
    }));
}

void Directory::join(Session& session, Room& room) {
    std::string token = tokenOfPublicKey(session, room);
    if (token.empty() || room.seating().findToken(hashOfToken(token)) != nullptr) {
        token = newToken();
    }
    const players::Player& player = session.player();
    const rooms::Occupant* own = player.hasShownKey ? room.seating().findAccount(player.account) : nullptr;
    const rooms::RoomEvents events = own != nullptr ? room.resume(player, own->seat, hashOfToken(token))
                                                    : room.join(player, hashOfToken(token));
    if (!room.rules().isForOne()) {
        log_({Activity::Kind::Joined, player.person(), room.code()});
    }
    enter(session, room, events, {token});
}

void Directory::watch(Session& session, Room& room, Token token) {
    Session* const stale = watcherWith(token.text);
    if (stale == &session) {
        return;
    }
    if (stale != nullptr) {
        setPlace(*stale, nullptr);
        stale->observer().replaced();
        publish(room, room.leave(stale->player().id));
    }
    log_({Activity::Kind::Watched, session.player().person(), room.code()});
    enter(session, room, room.watch(session.player()),
          token.text.empty() ? Token{newToken()} : std::move(token));
    recorder_->recordWatcher(session, false);
}

void Directory::resume(Session& session, Room& room, Seat seat, Token token) {
    const rooms::RoomEvents events = room.resume(token.holder(session.player().person()), seat);
    enter(session, room, events, std::move(token));
}

Session* Directory::watcherWith(const std::string& token) const {
    const auto found = watchers_.find(token);
    return found == watchers_.end() ? nullptr : found->second;
}

void Directory::watchReplay(Session& session, ReplayedRun what, match::RunRecord run) {
    auto replay =
        std::make_unique<match::Replay>(std::move(run), *alarms_, [this, &session] { catchUp(session); });
    if (session.solo() == nullptr) {
        leave(session);
    }
    session.replay_ = std::move(replay);
    session.viewing_ = std::make_unique<Session::Viewing>(Session::Viewing{std::move(what)});
    session.noteGame();
    session.observer().entered();
}

void Directory::edit(Session& session, std::unique_ptr<Editor> editor) {
    leave(session);
    session.editor_ = std::move(editor);
    session.observer().entered();
}

void Directory::goBack(Session& session) {
    if (session.replay() != nullptr && session.room() != nullptr) {
        session.replay_.reset();
        session.viewing_.reset();
        session.noteGame();
        session.observer().left();
        return;
    }
    std::unique_ptr<Session::Viewing> viewing =
        session.replay() == nullptr ? std::move(session.viewing_) : nullptr;
    leave(session);
    if (viewing) {
        session.replay_ = std::move(viewing->putAside);
        session.viewing_ = std::move(viewing);
        session.noteGame();
        session.observer().entered();
    }
}

void Directory::leave(Session& session) {
    Room* const room = session.room();
    if (session.isInLobby()) {
        return;
    }
    const std::shared_ptr<Audience> keepsClosedRoom = session.membership().audience;
    if (session.solo() != nullptr && session.isPlaying()) {
        progress_->noteGivingUp(session);
    }
    stopWatching(session);
    noteLeaving(session);
    setPlace(session, nullptr);
    session.observer().left();
    if (room != nullptr) {
        publish(*room, room->leave(session.player().id), &session);
    }
}

void Directory::drop(Session& session) {
    if (Room* const room = session.room()) {
        const std::shared_ptr<Audience> keepsClosedRoom = session.membership().audience;
        if (session.isWatchingRoom()) {
            recorder_->recordWatcher(session, true);
            noteLeaving(session);
        }
        setPlace(session, nullptr);
        session.observer().left();
        publish(*room, room->drop(session.player().id), &session);
    }
}

void Directory::expel(Session& session, const Refusal& why) {
    session.cancelWait();
    session.solo() != nullptr ? drop(session) : leave(session);
    session.expulsion_ = std::make_unique<const Refusal>(why);
    session.observer().expelled();
}

void Directory::noteIdentity(Session& session, const players::Person& former) {
    progress_->startLoading(session);
    if (Editor* editor = session.editor(); editor != nullptr && editor->isChanged()) {
        editor->noteUnsaved();
    }
    Room* const room = session.room();
    if (room == nullptr) {
        return;
    }
    if (!room->rules().isForOne() && former.name != session.player().name) {
        room->changeDoor().noteLeaving(former);
    }
    if (const std::optional<Seat> seat = session.seat()) {
        players_->noteSeen(former);
        publish(*room, room->identify(*seat, session.tokenHolder()));
    } else {
        recorder_->recordWatcher(session, false);
    }
}

void Directory::kick(const Session& host, const players::Person& person, std::optional<Seat> seat) {
    Room& room = *host.room();
    const rooms::RoomEvents events = seat ? room.kick(*seat) : room.kick(person);
    if (!person.address.empty()) {
        log_({Activity::Kind::Kicked, person, room.code(), host.player().name});
        recorder_->removeDroppedWatchers(room, person.address);
    }
    publish(room, events);
    // An account may be watching on other connections.
    for (const players::Player* other : players_->named(person.name)) {
        if (const Session* session = sessionOf(other->id);
            other->is(person) && session->room() == &room && !session->seat()) {
            publish(room, room.kick(*other));
        }
    }
}

// The room has accepted them already, so a refusal leaves them where they were.
void Directory::enter(Session& session, Room& room, const rooms::RoomEvents& events, Token token) {
    if (session.room() != &room) {
        leave(session);
    }
    stopWatching(session);
    if (!room.rules().isForOne()) {
        room.changeDoor().noteEntry(session.player());
        players_->noteSeen(session.player());
    }
    progress_->startLoading(session);
    setPlace(session, &room, std::move(token));
    publish(room, events);
    session.observer().entered();
}

void Directory::setPlace(Session& session, Room* room, Token token) {
    // A watcher's command to the store goes on, even if their room closes meanwhile.
    if (session.seat() || session.awaitsSolver() || session.editor() != nullptr) {
        session.cancelWait();
    }
    closeEditor(session);
    if (session.solo() != nullptr && session.isPlaying()) {
        progress_->noteLeaving(session);
    }
    const rooms::Occupant* occupant =
        room != nullptr ? room->seating().findPlayer(session.player().id) : nullptr;
    if (session.isWatchingRoom()) {
        watchers_.erase(session.token());
    }
    session.tickets_ = session.tickets();
    setAudience(session, room);
    session.room_ = room;
    session.seat_ =
        occupant != nullptr ? std::optional{static_cast<std::uint8_t>(occupant->seat)} : std::nullopt;
    session.token_ = std::move(token);
    session.replay_.reset();
    session.viewing_.reset();
    if (session.isWatchingRoom()) {
        watchers_[session.token()] = &session;
    }
    session.noteGame();
    session.noteActivity(alarms_->now());
}

void Directory::closeEditor(Session& session) {
    if (const Editor* editor = session.editor()) {
        editor->close();
        session.editor_.reset();
    }
}

void Directory::stopWatching(const Session& session) {
    if (session.isWatchingRoom()) {
        recorder_->removeWatcher(session);
    }
}

Session* Directory::sessionOf(PlayerId player) const {
    const auto found = sessions_.find(player);
    return found == sessions_.end() ? nullptr : found->second;
}

void Directory::evict(PlayerId player, Eviction why, const Room& room) {
    Session& session = *sessions_.at(player);
    if (why == Eviction::Kicked) {
        stopWatching(session);
    }
    setPlace(session, nullptr);
    session.observer().evicted(why, room);
}

}  // namespace warren::app
