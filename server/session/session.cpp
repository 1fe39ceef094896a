#include "server/session/session.hpp"

#include "common/prefetch.hpp"
#include "server/session/saving/secrets.hpp"

namespace warren::session {

Session::Session(Hub& hub, Origin origin) : hub_{&hub}, lastActive_{hub.now()}, origin_{std::move(origin)} {
    if (hub.rules().passwordHash.empty()) {
        admit();
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw here.
Session::~Session() {
    observer_ = nullptr;
    if (const std::shared_ptr<Room> room = room_) {
        room->drop(*this);
    }
    hub_->names().release(name_);
    hub_->forget(id_);
}

void Session::offerPassword(std::string_view password) {
    constexpr std::chrono::seconds kCostOfWrongPassword{3};
    Throttle& guesses = hub_->throttles().passwords;
    guesses.check(origin_.address, hub_->now(), "Too many wrong passwords from your address.");
    if (const std::string& hash = hub_->rules().passwordHash; !hash.empty() && hashOf(password) != hash) {
        guesses.charge(origin_.address, hub_->now(), kCostOfWrongPassword);
        ++hub_->totals().wrongPasswords;
        throw Refusal{"Wrong password."};
    }
    admit();
}

void Session::admit() {
    id_ = hub_->enrol(*this);
    noteActivity();
    name_ = hub_->names().takeNumbered("guest");
}

std::optional<Time> Session::idleDeadline() const {
    if (!isAdmitted()) {
        return lastActive_ + kTimeForPassword;
    }
    const Duration longest = hub_->rules().longestIdle;
    return isInLobby() && longest != Duration{} ? std::optional{lastActive_ + longest} : std::nullopt;
}

void Session::rename(std::string_view name) {
    hub_->names().exchange(name_, name);
    name_ = name;
    choseName_ = true;
    if (seat_) {
        room_->rename(*seat_, name_);
    }
}

bool Session::reclaimName(const std::string& name) {
    for (auto entry = hub_->sessions().rbegin();
         entry != hub_->sessions().rend() && !hub_->names().isFree(name); ++entry) {
        if (Session& other = *entry->second;
            other.name_ == name && !other.choseName_ && other.room_ == nullptr) {
            other.rename(hub_->names().unusedNumbered("guest"));
            other.choseName_ = false;
        }
    }
    if (!hub_->names().isFree(name)) {
        return false;
    }
    rename(name);
    return true;
}

void Session::watch(RunRecord run) {
    auto replay = std::make_unique<Replay>(std::move(run), hub_->alarms(), [this](const Effect& effect) {
        observer().replayMoved(effect.response);
    });
    leave();
    replay_ = std::move(replay);
    observer().entered();
}

Observer& Session::observer() const {
    static Observer nobody;
    return observer_ != nullptr ? *observer_ : nobody;
}

void Session::detach(const Observer& observer) {
    if (observer_ == &observer) {
        observer_ = nullptr;
    }
}

void Session::act(game::Action action, Keyboard keyboard) {
    task_.cancel();
    if (action == game::Action::Quit && solo() == nullptr) {
        leave();
    } else if (seat_) {
        const SoloMatch* match = solo();
        lastRun_ = &room_->run();
        lastMatch_ = match;
        lastWorld_ = match != nullptr ? &match->world() : nullptr;
        room_->run().submit(*seat_, action, keyboard);
    }
}

void Session::prefetch() const {
    constexpr std::size_t kUsualWorld = 128;
    warren::prefetch(room_.get(), sizeof(Room));
    warren::prefetch(lastRun_, sizeof(Run));
    warren::prefetch(lastMatch_, sizeof(SoloMatch));
    warren::prefetch(lastWorld_, kUsualWorld);
}

bool Session::isWaiting() const {
    return task_.isRunning() || (seat_ && isPlaying() && room_->run().hasQueued(*seat_));
}

void Session::takeTurnToSpeak() {
    const std::string who = std::to_string(id_);
    hub_->throttles().chat.check(who, hub_->now(), "You are talking too fast.");
    hub_->throttles().chat.charge(who, hub_->now(), std::chrono::seconds{1});
}

void Session::leave() {
    replay_.reset();
    if (const std::shared_ptr<Room> room = room_) {
        room->remove(*this);
    }
}

void Session::quit() {
    // A local game is kept, to be continued.
    if (const std::shared_ptr<Room> room = room_; room && !hub_->isOnline() && room->isUnderWay()) {
        room->drop(*this);
    }
    leave();
    hasQuit_ = true;
}

void Session::setPlace(std::shared_ptr<Room> room, std::optional<Seat> seat) {
    task_.cancel();
    noteActivity();
    room_ = std::move(room);
    seat_ = seat;
    followed_ = seat.value_or(0);
}

}  // namespace warren::session
