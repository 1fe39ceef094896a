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

Room::Room(Hub& hub, std::string code, game::NamedGame game, Mode mode, bool isPrivate)
    : hub_{&hub}, code_{std::move(code)}, game_{std::move(game)}, mode_{mode}, isPrivate_{isPrivate} {}

const std::string& Room::title() const {
    const std::string& title = game().description().heading.title;
    return title.empty() ? game_.name : title;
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
    if (mode_ == Mode::Solo && run_) {
        return "That is a solo game.";
    }
    if (isUnderWay() && mode_ != Mode::Coop) {
        return "That game has started.";
    }
    return takenSeats().size() == kSeats ? std::optional{"Every seat is taken."} : std::nullopt;
}

Seat Room::viewpointFor(Seat wanted) const {
    const std::vector<Seat> players = run_->match().players();
    const auto isHere = [&](Seat seat) { return run_->match().standing(seat).state != State::Left; };
    const auto other = std::ranges::find_if(players, isHere);
    if (std::ranges::find(players, wanted) != players.end() && isHere(wanted)) {
        return wanted;
    }
    return other == players.end() ? players.front() : *other;
}

void Room::seat(Session& session) {
    if (kicked_.contains(session.id())) {
        throw Refusal{"The host has sent you out of that room."};
    }
    if (const auto why = whyClosed()) {
        throw Refusal{fmt::format("{} To watch it: watch {}", *why, code_)};
    }
    session.leave();
    const Seat seat = fill({session.name(), nullptr, hub_->rooms().issueToken(*this), std::nullopt});
    seats_.at(seat)->session = &session;
    session.setPlace(shared_from_this(), seat);
    chooseHost();
    if (isUnderWay()) {
        run_->setAttended(true);
    }
    session.observer().entered();
}

void Room::addBot(game::Skill skill) {
    if (const auto why = whyClosed()) {
        throw Refusal{*why};
    }
    fill(
        {hub_->names().takeNumbered(skill == game::Skill::Easy ? "easybot" : "hardbot"), nullptr, "", skill});
}

Seat Room::fill(Occupant occupant) {
    const auto seat = static_cast<Seat>(std::ranges::find_if(seats_, std::logical_not{}) - seats_.begin());
    const Occupant& seated = *(seats_.at(seat) = std::make_unique<Occupant>(std::move(occupant)));
    if (isUnderWay()) {
        playerNames_.at(seat) = seated.name;
        run_->join(seat, seated.skill);
    }
    announce(fmt::format("{} takes seat {}.", seated.name, digitOf(seat)));
    return seat;
}

void Room::watch(Session& session) {
    if (kicked_.contains(session.id())) {
        throw Refusal{"The host has sent you out of that room."};
    }
    session.leave();
    watchers_.push_back(&session);
    session.setPlace(shared_from_this(), std::nullopt);
    session.observer().entered();
}

void Room::resume(Session& session, std::string_view token) {
    const Seat seat = seatWithToken(token);
    Occupant& occupant = *seats_.at(seat);
    session.leave();
    if (Session* stale = std::exchange(occupant.session, nullptr)) {
        stale->setPlace(nullptr, std::nullopt);
        stale->rename(hub_->names().unusedNumbered("guest"));
        stale->observer().replaced();
    }
    if (hub_->names().isFree(occupant.name)) {
        session.rename(occupant.name);
    }
    hub_->rooms().setAbsent(occupant.token, false);
    occupant.session = &session;
    session.setPlace(shared_from_this(), seat);
    rename(seat, session.name());
    if (run_) {
        run_->forgetQueued(seat);
        run_->setAttended(true);
    }
    announce(occupant.name + " is back.", &session);
    chooseHost();
    session.observer().entered();
}

void Room::start() {
    const std::vector<Seat> taken = takenSeats();
    if (isUnderWay()) {
        throw Refusal{"The game has started."};
    }
    if (taken.size() < 2 && (mode_ == Mode::Versus || mode_ == Mode::Race)) {
        throw Refusal{"This needs two players. Wait for a friend, or add a computer player."};
    }
    auto run =
        std::make_unique<Run>(*hub_, game_.game, mode_, taken,
                              [this](const Event& event, const Effect& effect) { onEvent(event, effect); });
    run_ = std::move(run);
    playerNames_.assign(mode_ == Mode::Solo ? 1 : kSeats, "");
    for (const Seat seat : taken) {
        playerNames_.at(seat) = occupant(seat)->name;
        run_->setSkill(seat, occupant(seat)->skill);
    }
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
    }
}

void Room::remove(Session& session) {
    if (const std::optional<Seat> seat = session.seat()) {
        vacate(*seat, "has left");
    } else {
        std::erase(watchers_, &session);
        session.setPlace(nullptr, std::nullopt);
    }
}

void Room::kick(Seat seat) {
    Session* const session = occupant(seat)->session;
    vacate(seat, "was sent out by the host");
    if (session != nullptr) {
        kicked_.insert(session->id());
        session->observer().ousted("The host has sent you out of the room.");
    }
}

void Room::kickWatcher(Session& watcher) {
    remove(watcher);
    kicked_.insert(watcher.id());
    watcher.observer().ousted("The host has sent you out of the room.");
}

void Room::drop(Session& session) {
    const std::optional<Seat> seat = session.seat();
    if (!seat || (mode_ == Mode::Solo && !isUnderWay())) {
        remove(session);
        return;
    }
    Occupant& occupant = *seats_.at(*seat);
    occupant.session = nullptr;
    session.setPlace(nullptr, std::nullopt);
    hub_->rooms().setAbsent(occupant.token, true);
    if (run_) {
        run_->forgetQueued(*seat);
        run_->setAttended(isAttended());
    }
    announce(occupant.name + " has lost the connection. The seat is kept.");
    chooseHost();
}

void Room::expire(std::string_view token) {
    vacate(seatWithToken(token), "did not come back");
}

void Room::vacate(Seat seat, std::string_view news) {
    const std::unique_ptr<Occupant> leaver = std::move(seats_.at(seat));
    if (leaver->session != nullptr) {
        leaver->session->setPlace(nullptr, std::nullopt);
    }
    if (leaver->skill) {
        hub_->names().release(leaver->name);
    } else {
        hub_->rooms().revokeToken(leaver->token);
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
    const std::string ending = run_ && !isUnderWay() ? headlineOf(*this) + " " : "";
    for (Session* watcher : std::exchange(watchers_, {})) {
        watcher->setPlace(nullptr, std::nullopt);
        watcher->observer().ousted(ending + "The room has closed.");
    }
    for (const Seat bot : takenSeats()) {
        hub_->names().release(occupant(bot)->name);
    }
    hub_->rooms().close(code_);
}

Seat Room::seatWithToken(std::string_view token) const {
    const auto* found = std::ranges::find_if(seats_, [wanted = uppered(token)](const auto& occupant) {
        return occupant && occupant->token == wanted;
    });
    return static_cast<Seat>(found - seats_.begin());
}

void Room::onEvent(const Event& event, const Effect& effect) {
    const Occupant* actor = event.isPlayers() ? occupant(event.seat) : nullptr;
    Session* const asker = actor != nullptr ? actor->session : nullptr;
    if (asker != nullptr) {
        asker->observer().answered(effect.response);
    }
    if (mode_ == Mode::Solo && watchers_.empty()) {
        return;
    }
    for (const News& news : effect.news) {
        announce(describe(news, *this));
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
