// The part of a room that starts and plays its runs. room.cpp has its seats, and room_hosting.cpp what its
// host decides.

#include <utility>

#include "server/rooms/room.hpp"
#include "server/rooms/tally.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::rooms {

RoomEvents Room::start() {
    if (isUnderWay()) {
        throw Refusal{Reason::AlreadyStarted};
    }
    if (seating_.occupants().size() < rulesOf(setup_.mode).fewestPlayers) {
        throw Refusal{Reason::TooFewPlayers};
    }
    match::RunRecord record{
        setup_.game, setup_.mode, seating_.takenSeats(), std::vector<std::string>(rules().seats), {}};
    for (const Occupant& occupant : seating_.occupants()) {
        record.names.at(occupant.seat) = occupant.name;
    }
    // First, so that the last run stays if this one is refused.
    match::Progress progress = progressOf(record);
    beginRun("", std::move(record), std::move(progress), {});
    if (hosting_) {
        hosting_->fallen.clear();
        hosting_->startsAt.reset();
    }
    return {Started{}};
}

void Room::setSponsor(const std::string& address) {
    if (run_) {
        run_->setSponsor(address);
    }
}

RoomEvents Room::play(Seat seat, game::Action action, match::Keyboard keyboard) {
    RoomEvents events;
    report(currentRun().submit(seat, action, keyboard), events);
    if (!rules().isForOne()) {
        vacateSpentSeats(events);
    }
    return events;
}

RoomEvents Room::undo() {
    if (!currentRun().solo()->canUndo()) {
        throw Refusal{Reason::NothingToUndo};
    }
    RoomEvents events;
    report(currentRun().applyNow(match::Event::Kind::Undo), events);
    return events;
}

RoomEvents Room::noteHint() {
    RoomEvents events;
    if (!currentRun().solo()->wasAssisted()) {
        report(currentRun().applyNow(match::Event::Kind::Assist), events);
    }
    return events;
}

match::Run& Room::currentRun() {
    if (!run_) {
        throw Refusal{Reason::NotUnderWay};
    }
    return *run_;
}

void Room::beginRun(std::string id, match::RunRecord record, match::Progress progress, Duration elapsed) {
    match::Run& run =
        run_.emplace(context_->runs, id.empty() ? randomCode(kRunIdLength) : std::move(id), std::move(record),
                     std::move(progress), elapsed, [this] { context_->onDue(*this); });
    runStarted_ = context_->calendar();
    wasOver_ = run.isOver();
    rank_.reset();
    unranked_ = Unranked::No;
    for (const Occupant& occupant : seating_.occupants()) {
        if (wasOver_ || !occupant.skill) {
            continue;
        }
        if (occupant.ghostOf.empty()) {
            run.setBot(occupant.seat, *occupant.skill);
        } else {
            run.setScript(occupant.seat, hosting().ghostScript);
        }
    }
}

void Room::report(match::Steps steps, RoomEvents& events) {
    if (const std::optional<match::News> news = currentRun().takeNews()) {
        events.emplace_back(Announced{*news});
    }
    for (match::Step& step : steps) {
        const bool isOver = step.isOver;
        events.emplace_back(Played{std::move(step)});
        if (isOver) {
            if (hosting_ && !rules().isForOne()) {
                addRound(hosting_->tally, currentRun().finalScores());
                events.emplace_back(Amended{});
            }
            events.emplace_back(Ended{});
        } else if (wasOver_) {
            events.emplace_back(Reopened{});
        }
        wasOver_ = isOver;
    }
}

void Room::vacateSpentSeats(RoomEvents& events) {
    for (const Seat seat : seating_.takenSeats()) {
        if (isUnderWay() && seating_.hasPeople() && !currentRun().hasKeysLeft(seat)) {
            changeHosting().fallen[seating_.at(seat).player] = Reason::UsedUpKeys;
            vacate(seat, SeatChanged::Kind::OutOfKeys, events);
        }
    }
}

}  // namespace warren::rooms
