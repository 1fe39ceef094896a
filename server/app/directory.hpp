#pragma once

#include <map>
#include <string>

#include "server/app/open_rooms.hpp"
#include "server/app/recorder.hpp"
#include "server/app/session.hpp"

namespace warren::app {

/// Takes any letter case.
[[nodiscard]] std::string hashOfToken(std::string_view token);

/// Knows who is where. It moves sessions between the lobby, rooms and replays, and passes a room's events
/// on to the recorder and to the people in it. What cannot be done throws `Refusal`.
class Directory {
public:
    Directory(players::Players& players, OpenRooms& rooms, Recorder& recorder, Alarms& alarms)
        : players_{&players}, rooms_{&rooms}, recorder_{&recorder}, alarms_{&alarms} {}

    /// Makes the visitor a guest, in the lobby.
    void add(Session& session);
    /// Their connection has ended.
    void remove(Session& session);
    /// In the order they came.
    [[nodiscard]] const std::map<PlayerId, Session*>& sessions() const { return sessions_; }
    /// Those in a room, players first; or, for null, those in none.
    [[nodiscard]] std::vector<Session*> sessionsIn(const Room* room) const;

    /// Opens a room, takes its first seat, and goes on with the command.
    void host(Session& session, const match::Setup& setup, const Next<Room*>& next);
    /// Opens a room that goes on from the record's run, and takes the host's seat, which the record leaves
    /// free.
    void takeOver(Session& session, match::RoomRecord record);
    void join(Session& session, Room& room);
    void watch(Session& session, Room& room);
    void resume(Session& session, Room& room, Seat seat, std::string token);
    void watchReplay(Session& session, match::RunRecord run);
    /// Gives up the seat, or stops watching.
    void leave(Session& session);
    /// The same, but a seat is kept.
    void drop(Session& session);

    /// Every change of a room must end here. A room that has closed is destroyed. `actor`, if known, is
    /// whose key or leaving led to the events.
    void publish(Room& room, const rooms::RoomEvents& events, Session* actor = nullptr);

private:
    void enter(Session& session, Room& room, const rooms::RoomEvents& events, std::string token);
    void setPlace(Session& session, Room* room, std::string token = {});
    void evict(PlayerId player, Eviction why, const Room& room);
    void reclaimName(players::Player& player, const rooms::Occupant& occupant);
    /// Null for someone who is not connected.
    [[nodiscard]] Session* sessionOf(PlayerId player) const;

    void deliver(Room& room, const rooms::RoomEvent& event);
    void deliverStep(const Room& room, const match::Step& step, Session* actor);
    void deliverSeatChange(const Room& room, const rooms::SeatChanged& change);
    void deliverEnd(Room& room);

    players::Players* players_;
    OpenRooms* rooms_;
    Recorder* recorder_;
    Alarms* alarms_;
    std::map<PlayerId, Session*> sessions_;
};

}  // namespace warren::app
