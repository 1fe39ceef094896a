#include "server/app/quick_play.hpp"

#include <algorithm>

namespace warren::app {
namespace {

constexpr std::chrono::seconds kWaitForPeople{10};

bool hasSeatFor(const Room& room, const players::Person& person) {
    return room.isWaitingForPublicVersus() && room.seating().isAttended() && !room.whyClosed() &&
           room.seating().findName(person.name) == nullptr &&
           room.door().verdictOn(person) == rooms::Door::Verdict::Open;
}

}  // namespace

void QuickPlay::handle(Session& session, const PlayNow& /*command*/) {
    if (Room* room = roomFor(session.player())) {
        enter(session, *room);
        return;
    }
    const auto enterAny = [this, &session](Room* opened) {
        // Somebody else may have opened one meanwhile.
        Room* other = roomFor(session.player());
        enter(session, other != nullptr ? *other : *opened);
    };
    rooms_->open(rooms::RestoredRoom{{{nextGame(), match::Mode::Versus}}}, session.await<Room*>(enterAny));
}

// A room that somebody opened for themselves starts only when they say so.
void QuickPlay::enter(Session& session, Room& room) {
    if ((room.isQuick() || room.seating().occupants().empty()) && !room.startsAt()) {
        room.startAt(clock_->now() + kWaitForPeople);
        filling_ = room.code();
    }
    directory_->join(session, room);
    if (!room.startsAt() && !session.isHost()) {
        session.reply(Confirmed{Confirmed::Kind::WaitingForHost, room.seating().hostName()});
    }
}

Room* QuickPlay::roomFor(const players::Person& person) const {
    if (Room* room = rooms_->find(filling_);
        room != nullptr && room->startsAt() && hasSeatFor(*room, person)) {
        return room;
    }
    // Whoever has left a room whose host never starts must not be sent back there.
    const auto hasLeft = [&person](const players::Person& leaver) { return leaver.is(person); };
    for (Room* room : rooms_->latelyWaiting()) {
        if (hasSeatFor(*room, person) && std::ranges::none_of(room->door().leavers(), hasLeft)) {
            return room;
        }
    }
    return nullptr;
}

const game::NamedGame& QuickPlay::nextGame() {
    const game::Catalogue& catalogue = *games_->catalogue();
    const game::Catalogue::Outline& outline = catalogue.outline(game::Catalogue::Filter::Versus);
    if (outline.gameRows.empty()) {
        throw Refusal{Reason::NoVersusGame};
    }
    const auto gameAt = [&](std::size_t index) -> const game::NamedGame& {
        return catalogue.games()[outline.rows[static_cast<std::size_t>(outline.gameRows[index])].game];
    };
    const auto first = static_cast<std::size_t>(outline.firstArena.value_or(0));
    if (first + turn_ >= outline.gameRows.size() ||
        gameAt(first + turn_).folder() != gameAt(first).folder()) {
        turn_ = 0;
    }
    return gameAt(first + turn_++);
}

}  // namespace warren::app
