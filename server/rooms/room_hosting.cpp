// The part of a room that its host decides: who may come in, and what is played.

#include <algorithm>
#include <iterator>

#include "server/match/start_match.hpp"
#include "server/rooms/room.hpp"

namespace warren::rooms {

RoomEvents Room::kick(Seat seat) {
    const Occupant& occupant = seating_.at(seat);
    if (seating_.absentHost() == seat) {
        throw Refusal{Reason::KickingHost, {occupant.name}};
    }
    if (!occupant.isBot()) {
        keepOut(occupant.person());
    }
    RoomEvents events;
    vacate(seat, SeatChanged::Kind::Kicked, events);
    return events;
}

RoomEvents Room::kick(const Person& person) {
    keepOut(person);
    RoomEvents events{Amended{}};
    if (seating_.removeWatcher(person.id)) {
        events.emplace_back(WatcherChanged{WatcherChanged::Kind::Kicked, person.id});
    }
    return events;
}

RoomEvents Room::admit(const Person& person) {
    // Only a pardon is saved.
    return changeDoor().admit(person) ? RoomEvents{Amended{}} : RoomEvents{};
}

RoomEvents Room::setLocked(bool locked) {
    changeDoor().setLocked(locked);
    return {RoomChanged{locked ? RoomChanged::Kind::Locked : RoomChanged::Kind::Unlocked}};
}

RoomEvents Room::chooseGame(const game::NamedGame& game, match::Mode mode, const std::string& day) {
    requireMode(*game.game, mode);
    std::optional<Seat> ghost;
    for (const Occupant& occupant : seating_.occupants()) {
        if (!occupant.ghostOf.empty()) {
            ghost = occupant.seat;
        } else if (occupant.isBot()) {
            requireSolver(*game.game);
        }
    }
    RoomEvents events;
    // A ghost knows only its own race.
    if (ghost && (game.game != setup_.game.game || mode != setup_.mode)) {
        vacate(*ghost, SeatChanged::Kind::Left, events);
    }
    // A daily puzzle stays on show until the next round, so its room is never listed again.
    setup_ = {game, mode, setup_.isUnlisted() || game.isUnlisted, day};
    changeHosting().startsAt.reset();
    changeHosting().isQuick = false;
    events.emplace_back(RoomChanged{RoomChanged::Kind::NextGame, game.name, mode});
    return events;
}

void Room::startAt(Time time) {
    changeHosting().startsAt = time;
    changeHosting().isQuick = true;
    setAlarm();
}

const Room::Hosting& Room::hosting() const {
    static const Hosting kNone;
    return hosting_ ? *hosting_ : kNone;
}

Room::Hosting& Room::changeHosting() {
    if (!hosting_) {
        hosting_ = std::make_unique<Hosting>();
    }
    return *hosting_;
}

// Classmates who are seated already are not new, if they leave and come back.
void Room::keepOut(const Person& person) {
    for (const Occupant& occupant : seating_.occupants()) {
        if (!occupant.isBot() && occupant.identity.address == person.address) {
            changeDoor().letBackIn(occupant.person());
        }
    }
    changeDoor().kick(person);
}

void Room::startIfDue(RoomEvents& events) {
    constexpr std::size_t kGoodCrowd = 4;
    if (now() < startsAt().value_or(Time::max())) {
        return;
    }
    hosting_->startsAt.reset();
    if (!seating_.isAttended()) {
        return;
    }
    try {
        while (seating_.occupants().size() <
               std::min(kGoodCrowd, capacityOf(*setup_.game.game, setup_.mode))) {
            const bool isLast = seating_.occupants().size() + 1 == kGoodCrowd;
            std::ranges::move(addBot(isLast ? game::Skill::Hard : game::Skill::Easy),
                              std::back_inserter(events));
        }
        std::ranges::move(start(), std::back_inserter(events));
    } catch (const Refusal&) {
        // It waits for its host like any other room, and `start` tells them why.
        events.emplace_back(RoomChanged{RoomChanged::Kind::NextGame, setup_.game.name, setup_.mode});
    }
}

}  // namespace warren::rooms
