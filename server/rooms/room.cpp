#include "server/rooms/room.hpp"

#include <algorithm>
#include <utility>

#include "server/rooms/tally.hpp"

namespace warren::rooms {
namespace {

using match::Event;
using Change = SeatChanged::Kind;

constexpr std::chrono::seconds kGraceAfterRestart{30};

SeatChanged changeOf(Change kind, const Occupant& occupant) {
    return {kind, occupant.seat, occupant.player, occupant.name, "", occupant.isScript};
}

}  // namespace

Room::Room(const RoomContext& context, std::string code, RestoredRoom restored)
    : setup_{std::move(restored.record.setup)},
      context_{&context},
      code_{std::move(code)},
      alarm_{*context.runs.alarms, [this] { context_->onDue(*this); }} {
    match::RoomRecord& record = restored.record;
    for (const match::SeatRecord& seat : record.seats) {
        seating_.add({seat, PlayerId::None, now() + kSeatKeptFor});
        graceEnds_ = now() + kGraceAfterRestart;
    }
    seating_.setHost(record.host, record.absentHost);
    if (!rulesOf(setup_.mode).isForOne()) {
        Hosting& kept = changeHosting();
        kept.door = Door{record.door};
        kept.tally = std::move(record.tally);
        kept.ghostScript = std::move(restored.ghostScript);
    }
    if (record.run) {
        const bool countsAbsence = !rulesOf(record.run->mode).isRealTime && !record.runId.empty();
        const Duration elapsed = countsAbsence ? context.calendar() - record.runStarted : Duration{};
        beginRun(std::move(record.runId), std::move(*record.run), std::move(restored.progress), elapsed);
        runStarted_ = countsAbsence ? record.runStarted : runStarted_;
        currentRun().setAttended(false);
    }
    for (const Occupant& occupant : seating_.occupants()) {
        if (occupant.isBot()) {
            std::ignore = rename(occupant.seat, context.names->takeAgain(occupant.name));
        }
    }
    setAlarm();
}

match::RoomRecord Room::record() const {
    const std::vector<Occupant>& all = seating_.occupants();
    match::RoomRecord record{
        setup_, seating_.host(), {all.begin(), all.end()}, runStarted_, run_ ? run_->id() : ""};
    record.absentHost = seating_.absentHost();
    record.door = door().record();
    record.tally = tally();
    // An address is kept only so that a kick can reach someone who is away.
    if (rules().isForOne() && !record.seats.empty()) {
        record.seats.front().identity.address.clear();
    }
    return record;
}

std::optional<Reason> Room::whyClosed() const {
    if (rules().isForOne() && run_) {
        return Reason::SoloRoom;
    }
    if (isUnderWay() && !rules().allowsLateJoin) {
        return Reason::RoomStarted;
    }
    if (run_ && !run_->isOver() && run_->isTooLongToJoin()) {
        return Reason::RunTooLong;
    }
    return seating_.occupants().size() == rules().seats ? std::optional{Reason::RoomFull} : std::nullopt;
}

RoomEvents Room::join(const Person& person, std::string tokenHash) {
    const PlayerId player = person.id;
    if (const std::optional<Reason> why = whyClosed()) {
        throw Refusal{*why, {code_}};
    }
    if (isUnderWay() && hosting().fallen.contains(player)) {
        throw Refusal{hosting().fallen.at(player), {code_}};
    }
    if (seating_.findName(person.name) != nullptr) {
        throw Refusal{Reason::SeatKeptFor, {person.name}};
    }
    seating_.removeWatcher(player);
    if (isUnderWay()) {
        currentRun().setAttended(true);
    }
    const match::SeatRecord seat{.name = person.name,
                                 .tokenHash = std::move(tokenHash),
                                 .isPresent = true,
                                 .isScript = person.isScript,
                                 .identity = identityOf(person)};
    RoomEvents events = fill({seat, player, {}, person.first});
    chooseHost(events);
    return events;
}

RoomEvents Room::resume(const Person& person, Seat seat, std::string tokenHash) {
    seating_.removeWatcher(person.id);
    Occupant& occupant = seating_.at(seat);
    const PlayerId stale = std::exchange(occupant.player, person.id);
    if (!tokenHash.empty()) {
        occupant.tokenHash = std::move(tokenHash);
    }
    occupant.isPresent = true;
    RoomEvents events;
    if (stale != PlayerId::None) {
        events.emplace_back(Replaced{stale});
    }
    std::ranges::move(identify(seat, person), std::back_inserter(events));
    if (run_) {
        run_->forgetQueued(seat);
        run_->setAttended(true);
    }
    events.emplace_back(changeOf(Change::Resumed, occupant));
    // After a restart, a host who is expected back stays the host.
    if (seating_.at(seating_.host()).isAway() || seating_.absentHost() == seat) {
        chooseHost(events);
    }
    setAlarm();
    return events;
}

RoomEvents Room::watch(const Person& person) {
    seating_.addWatcher(person.id);
    return {WatcherChanged{WatcherChanged::Kind::Came, person.id}};
}

RoomEvents Room::addBot(game::Skill skill) {
    if (const std::optional<Reason> why = whyClosed()) {
        throw Refusal{*why};
    }
    if (isUnderWay()) {
        requireSolver(game());
    }
    requireSolver(*setup_.game.game);
    const std::string name =
        context_->names->takeNumbered(skill == game::Skill::Easy ? "easybot" : "hardbot");
    return fill({{.name = name, .skill = skill}});
}

RoomEvents Room::addGhost(const std::string& runId, match::Script script) {
    changeHosting().ghostScript = std::move(script);
    return fill(
        {{.name = context_->names->takeNumbered("ghost"), .skill = game::Skill::Hard, .ghostOf = runId}});
}

RoomEvents Room::identify(Seat seat, const Person& person) {
    Occupant& occupant = seating_.at(seat);
    const match::Identity former = std::exchange(occupant.identity, identityOf(person));
    const bool isSame = former.account == person.account && former.key == person.key &&
                        (occupant.isScript || !person.isScript);
    occupant.first = person.first;
    occupant.isScript = occupant.isScript || person.isScript;
    const RoomEvents renamed = rename(seat, person.name);
    return renamed.empty() && !isSame ? RoomEvents{Amended{}} : renamed;
}

RoomEvents Room::rename(Seat seat, const std::string& name) {
    Occupant& occupant = seating_.at(seat);
    if (hosting_) {
        renameIn(hosting_->tally, occupant.name, name);
    }
    const SeatChanged change{
        Change::Renamed, seat, occupant.player, name, std::exchange(occupant.name, name), occupant.isScript};
    // A lost solo game can still be taken up and won.
    if (isUnderWay() || (run_ && run_->solo() != nullptr && !run_->solo()->isFinal())) {
        currentRun().setName(seat, name);
    }
    return change.formerName == name ? RoomEvents{} : RoomEvents{change};
}

RoomEvents Room::leave(PlayerId player) {
    const Occupant* occupant = seating_.findPlayer(player);
    if (occupant == nullptr) {
        seating_.removeWatcher(player);
        return {WatcherChanged{WatcherChanged::Kind::Left, player}};
    }
    if (isUnderWay() && currentRun().match().standing(occupant->seat).state == match::State::Dead) {
        changeHosting().fallen[player] = Reason::DiedHere;
    }
    RoomEvents events;
    vacate(occupant->seat, Change::Left, events);
    return events;
}

RoomEvents Room::drop(PlayerId player) {
    const Occupant* seated = seating_.findPlayer(player);
    if (seated == nullptr || (rules().isForOne() && !isUnderWay())) {
        return leave(player);
    }
    Occupant& occupant = seating_.at(seated->seat);
    RoomEvents events{changeOf(Change::Dropped, occupant)};
    occupant.player = PlayerId::None;
    occupant.isPresent = false;
    occupant.keptUntil = now() + kSeatKeptFor;
    if (run_) {
        run_->forgetQueued(occupant.seat);
        run_->setAttended(seating_.isAttended());
    }
    chooseHost(events);
    setAlarm();
    return events;
}

RoomEvents Room::putAside() {
    RoomEvents events;
    close(true, events);
    return events;
}

void Room::halt() {
    alarm_.cancel();
    if (run_) {
        run_->halt();
    }
}

RoomEvents Room::advance() {
    RoomEvents events;
    if (isUnderWay()) {
        report(currentRun().advance(), events);
        if (currentRun().takeSlowedNotice()) {
            events.emplace_back(BotsSlowed{});
        }
        vacateSpentSeats(events);
    }
    if (!seating_.hasPeople()) {
        return events;
    }
    if (graceEnds_ && *graceEnds_ <= now()) {
        graceEnds_.reset();
        for (const Seat seat : seating_.takenSeats()) {
            seating_.at(seat).isPresent = seating_.at(seat).isConnected();
        }
        chooseHost(events);
        events.emplace_back(GraceEnded{});
    }
    startIfDue(events);
    // After the run's events, so that the room cannot close before they have been seen.
    expireSeats(events);
    return events;
}

RoomEvents Room::fill(Occupant occupant) {
    occupant.seat = seating_.firstFreeSeat();
    RoomEvents events{changeOf(Change::Taken, occupant)};
    if (isUnderWay()) {
        currentRun().setName(occupant.seat, occupant.name);
        if (occupant.skill) {
            currentRun().setBot(occupant.seat, *occupant.skill);
        }
        report(currentRun().applyNow(Event::Kind::Join, occupant.seat), events);
    }
    seating_.add(std::move(occupant));
    return events;
}

void Room::vacate(Seat seat, Change why, RoomEvents& events) {
    const Occupant leaver = seating_.remove(seat);
    events.emplace_back(changeOf(why, leaver));
    if (leaver.isBot()) {
        context_->names->release(leaver.name);
    }
    if (!seating_.hasPeople()) {
        // A race that someone has finished is worth keeping, even if nobody waits for the rest.
        const auto hasFinished = [this](Seat racer) {
            return currentRun().match().standing(racer).state == match::State::Finished;
        };
        if (isUnderWay() && std::ranges::any_of(currentRun().match().players(), hasFinished)) {
            report(currentRun().applyNow(Event::Kind::Abandon), events);
        }
        close(false, events);
        return;
    }
    chooseHost(events);
    if (isUnderWay()) {
        currentRun().setAttended(seating_.isAttended());
        report(currentRun().leave(seat), events);
    }
}

void Room::chooseHost(RoomEvents& events) {
    if (seating_.chooseHost()) {
        events.emplace_back(changeOf(Change::MadeHost, seating_.at(seating_.host())));
    }
}

void Room::close(bool isKept, RoomEvents& events) {
    for (const Occupant& occupant : seating_.occupants()) {
        if (occupant.isBot()) {
            context_->names->release(occupant.name);
        }
    }
    events.emplace_back(Closed{isKept});
}

void Room::expireSeats(RoomEvents& events) {
    for (const Seat seat : seating_.takenSeats()) {
        if (const Occupant& occupant = seating_.at(seat);
            occupant.isBot() || occupant.isConnected() || occupant.keptUntil > now()) {
            continue;
        }
        // With no player connected, nobody is waiting for the seat, so the room is kept whole.
        if (!seating_.isAttended()) {
            close(true, events);
            return;
        }
        vacate(seat, Change::Expired, events);
    }
    setAlarm();
}

void Room::setAlarm() {
    Time next = std::min(graceEnds_.value_or(Time::max()), startsAt().value_or(Time::max()));
    for (const Occupant& occupant : seating_.occupants()) {
        next = occupant.isBot() || occupant.isConnected() ? next : std::min(next, occupant.keptUntil);
    }
    if (next == Time::max()) {
        alarm_.cancel();
    } else {
        alarm_.setFor(next);
    }
}

}  // namespace warren::rooms
