#include "server/session/room.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "common/text.hpp"
#include "server/session/refusal.hpp"
#include "server/session/room_text.hpp"
#include "server/session/session.hpp"

namespace warren::session {

Room::Room(Hub& hub, std::string code, RoomSetup setup)
    : hub_{&hub}, code_{std::move(code)}, setup_{std::move(setup)} {}

const std::string& Room::title() const {
    const std::string& title = game().description().heading.title;
    return title.empty() ? setup_.game.name : title;
}

std::vector<Seat> Room::takenSeats() const {
    std::vector<Seat> taken;
    for (Seat seat = 0; seat < kSeats; ++seat) {
        if (seats_.at(seat)) {
            taken.push_back(seat);
        }
    }
    return taken;
}

Seat Room::seatCalled(std::string_view name) const {
    const std::vector<Seat> taken = takenSeats();
    auto found =
        std::ranges::find(taken, lowered(name), [&](Seat seat) { return lowered(occupant(seat)->name); });
    if (found == taken.end()) {
        found = std::ranges::find(taken, name, [](Seat seat) { return std::string{digitOf(seat)}; });
    }
    if (found == taken.end()) {
        throw Refusal{fmt::format("No player here is called {}.", quote(name))};
    }
    return *found;
}

std::vector<Session*> Room::visitors() const {
    std::vector<Session*> sessions;
    for (const auto& occupant : seats_) {
        if (occupant && occupant->session != nullptr) {
            sessions.push_back(occupant->session);
        }
    }
    sessions.insert(sessions.end(), watchers_.begin(), watchers_.end());
    return sessions;
}

bool Room::isAttended() const {
    return std::ranges::any_of(seats_,
                               [](const auto& occupant) { return occupant && occupant->session != nullptr; });
}

std::optional<std::string> Room::whyClosed() const {
    if (mode() == Mode::Solo && run_) {
        return "That is a solo game.";
    }
    if (isUnderWay() && mode() != Mode::Coop) {
        return "That game has started.";
    }
    return takenSeats().size() == kSeats ? std::optional{"Every seat is taken."} : std::nullopt;
}

Room::Rarities& Room::rarities() {
    if (!rarities_) {
        rarities_ = std::make_unique<Rarities>();
    }
    return *rarities_;
}

void Room::refuseIfKicked(const Session& session) const {
    if (rarities_ && rarities_->kicked.contains(session.id())) {
        throw Refusal{"The host has sent you out of that room."};
    }
}

void Room::seat(Session& session) {
    refuseIfKicked(session);
    if (const auto why = whyClosed()) {
        throw Refusal{fmt::format("{} To watch it: watch {}", *why, code_)};
    }
    if (isUnderWay() && rarities().fallen.contains(session.id())) {
        throw Refusal{fmt::format("You died in this game. To watch it: watch {}", code_)};
    }
    const auto isNamesake = [&](const auto& other) {
        return other && lowered(other->name) == lowered(session.name());
    };
    if (std::ranges::any_of(seats_, isNamesake)) {
        throw Refusal{
            fmt::format("A seat there is kept for {}. Resume it, or choose another name.", session.name())};
    }
    session.leave();
    if (isUnderWay()) {
        run_->setAttended(true);
    }
    const std::string token = newToken();
    const Seat seat = fill({{0, session.name(), hashOfToken(token), std::nullopt, "", true}, nullptr, token});
    hub_->rooms().registerToken(*this, occupant(seat)->tokenHash);
    seats_.at(seat)->session = &session;
    session.setPlace(shared_from_this(), seat);
    chooseHost();
    save();
    session.observer().entered();
}

void Room::addBot(game::Skill skill) {
    if (const auto why = whyClosed()) {
        throw Refusal{*why};
    }
    const char* const stem = skill == game::Skill::Easy ? "easybot" : "hardbot";
    fill({{0, hub_->names().takeNumbered(stem), "", skill, "", false}, nullptr, ""});
    save();
}

Seat Room::fill(Occupant occupant) {
    const auto seat = static_cast<Seat>(std::ranges::find_if(seats_, std::logical_not{}) - seats_.begin());
    occupant.seat = seat;
    const Occupant& seated = *(seats_.at(seat) = std::make_unique<Occupant>(std::move(occupant)));
    if (isUnderWay()) {
        playerNames_.at(seat) = seated.name;
        run_->join(seat, seated.skill);
    }
    announce(fmt::format("{} takes seat {}.", seated.name, digitOf(seat)));
    return seat;
}

void Room::watch(Session& session) {
    refuseIfKicked(session);
    session.leave();
    watchers_.push_back(&session);
    session.setPlace(shared_from_this(), std::nullopt);
    session.observer().entered();
}

void Room::resume(Session& session, std::string_view token) {
    const Seat seat = seatWithToken(hashOfToken(token));
    seats_.at(seat)->token = uppered(token);
    resumeSeat(session, seat);
}

void Room::resumeSeat(Session& session, Seat seat) {
    Occupant& occupant = *seats_.at(seat);
    session.leave();
    if (Session* stale = std::exchange(occupant.session, nullptr)) {
        stale->setPlace(nullptr, std::nullopt);
        stale->rename(hub_->names().unusedNumbered("guest"));
        stale->observer().replaced();
    }
    if (session.name() != occupant.name) {
        session.reclaimName(occupant.name);
    }
    hub_->rooms().setAbsent(occupant.tokenHash, false);
    occupant.wasConnected = true;
    occupant.session = &session;
    session.setPlace(shared_from_this(), seat);
    rename(seat, session.name());
    if (run_) {
        run_->forgetQueued(seat);
        run_->setAttended(true);
    }
    announce(occupant.name + " is back.", &session);
    // After a restart, the host is likely to be right behind.
    if (this->occupant(host_)->isAbsent()) {
        chooseHost();
    }
    save();
    session.observer().entered();
}

void Room::start() {
    const std::vector<Seat> taken = takenSeats();
    if (isUnderWay()) {
        throw Refusal{"The game has started."};
    }
    if (taken.size() < 2 && (mode() == Mode::Versus || mode() == Mode::Race)) {
        throw Refusal{"This needs two players. Wait for a friend, or add a computer player."};
    }
    beginRun(taken, "");
    epilogue_.clear();
    if (rarities_) {
        rarities_->fallen.clear();
    }
    playerNames_.assign(mode() == Mode::Solo ? 1 : kSeats, "");
    for (const Seat seat : taken) {
        playerNames_.at(seat) = occupant(seat)->name;
    }
    instructComputers();
    save();
    for (Session* visitor : visitors()) {
        visitor->follow(visitor->seat().value_or(0));
        visitor->observer().gameStarted();
    }
}

void Room::rename(Seat seat, const std::string& name) {
    const std::string before = std::exchange(seats_.at(seat)->name, name);
    if (isUnderWay()) {
        playerNames_.at(seat) = name;
    }
    if (before != name) {
        announce(fmt::format("{} is now called {}.", before, name), occupant(seat)->session);
        save();
    }
}

void Room::remove(Session& session) {
    if (const std::optional<Seat> seat = session.seat()) {
        if (isUnderWay() && run_->match().standing(*seat).state == State::Dead) {
            rarities().fallen.insert(session.id());
        }
        vacate(*seat, "has left");
    } else {
        std::erase(watchers_, &session);
        session.setPlace(nullptr, std::nullopt);
        hub_->rooms().noteIdle(*this);
    }
}

void Room::kick(Seat seat) {
    Session* const session = occupant(seat)->session;
    vacate(seat, "was sent out by the host");
    if (session != nullptr) {
        rarities().kicked.insert(session->id());
        session->observer().ousted("The host has sent you out of the room.");
    }
}

void Room::kickWatcher(Session& watcher) {
    remove(watcher);
    rarities().kicked.insert(watcher.id());
    watcher.observer().ousted("The host has sent you out of the room.");
}

void Room::drop(Session& session) {
    const std::optional<Seat> seat = session.seat();
    if (!seat || (mode() == Mode::Solo && !isUnderWay() && !hub_->isStopping())) {
        remove(session);
        return;
    }
    Occupant& occupant = *seats_.at(*seat);
    occupant.session = nullptr;
    occupant.wasConnected = false;
    session.setPlace(nullptr, std::nullopt);
    hub_->rooms().setAbsent(occupant.tokenHash, true);
    if (run_) {
        run_->forgetQueued(*seat);
        run_->setAttended(isAttended());
    }
    announce(occupant.name + " has lost the connection. The seat is kept.");
    chooseHost();
    save();
    hub_->rooms().noteIdle(*this);
}

void Room::expire(const std::string& tokenHash) {
    vacate(seatWithToken(tokenHash), "did not come back");
}

void Room::vacate(Seat seat, std::string_view news) {
    const std::unique_ptr<Occupant> leaver = std::move(seats_.at(seat));
    if (leaver->session != nullptr) {
        leaver->session->setPlace(nullptr, std::nullopt);
    }
    if (leaver->skill) {
        hub_->names().release(leaver->name);
    } else {
        hub_->rooms().revokeToken(leaver->tokenHash);
    }
    if (std::ranges::none_of(seats_, [](const auto& occupant) { return occupant && !occupant->skill; })) {
        close();
        return;
    }
    announce(fmt::format("{} {}.", leaver->name, news));
    chooseHost();
    if (isUnderWay()) {
        run_->setAttended(isAttended());
        run_->leave(seat);
    }
    save();
    hub_->rooms().noteIdle(*this);
}

// Someone connected if there is anyone, since only the host can start a game.
void Room::chooseHost() {
    const auto rank = [this](Seat seat) {
        const Occupant* candidate = occupant(seat);
        return std::tuple{candidate != nullptr && candidate->session != nullptr,
                          candidate != nullptr && !candidate->skill, seat == host_};
    };
    const std::vector<Seat> taken = takenSeats();
    const Seat best = *std::ranges::max_element(taken, {}, rank);
    if (std::exchange(host_, best) != best) {
        announce(occupant(host_)->name + " is now the host.");
    }
}

void Room::close() {
    // A race that someone has finished is worth keeping, even if nobody waits for the rest.
    const auto hasFinished = [this](Seat seat) {
        return run_->match().standing(seat).state == State::Finished;
    };
    if (isUnderWay() && std::ranges::any_of(run_->match().players(), hasFinished)) {
        run_->abandon();
    }
    const std::string ending = run_ && !isUnderWay() ? headlineOf(castOf(*this)) + " " : "";
    for (Session* watcher : std::exchange(watchers_, {})) {
        watcher->setPlace(nullptr, std::nullopt);
        watcher->observer().ousted(ending + "The room has closed.");
    }
    if (Archive* archive = hub_->archive()) {
        archive->store().removeRoom(code_);
    }
    retire();
}

Seat Room::seatWithToken(const std::string& tokenHash) const {
    const auto* found = std::ranges::find_if(
        seats_, [&](const auto& occupant) { return occupant && occupant->tokenHash == tokenHash; });
    return static_cast<Seat>(found - seats_.begin());
}

void Room::onEvent(const Event& event, const Effect& effect) {
    noteEnd(event);
    const bool isAnswer = event.isPlayers() || (mode() == Mode::Solo && event.kind == Event::Kind::Abandon);
    const Occupant* actor = isAnswer ? occupant(event.seat) : nullptr;
    Session* const asker = actor != nullptr ? actor->session : nullptr;
    if (asker != nullptr) {
        asker->observer().answered(effect.response);
    }
    if (mode() == Mode::Solo && watchers_.empty()) {
        return;
    }
    for (const News& news : effect.news) {
        announce(describe(news, playerNames_));
    }
    for (Session* visitor : visitors()) {
        if (!isUnderWay() && visitor->solo() == nullptr) {
            visitor->observer().gameEnded();
        } else if (visitor != asker && effect.response.changed) {
            visitor->observer().worldChanged();
        }
    }
}

void Room::announce(const std::string& news, const Session* except) const {
    for (Session* visitor : visitors()) {
        if (visitor != except) {
            visitor->observer().told({Remark::Kind::News, news});
        }
    }
}

}  // namespace warren::session
