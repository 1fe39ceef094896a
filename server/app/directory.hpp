#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "server/app/activity.hpp"
#include "server/app/audience.hpp"
#include "server/app/budgets.hpp"
#include "server/app/open_rooms.hpp"
#include "server/app/progress_book.hpp"
#include "server/app/recorder.hpp"
#include "server/app/session.hpp"
#include "server/runtime/sliced_queue.hpp"

namespace warren::app {

/// The token that their SSH key always gets in that room; empty without a key. An `ssh` client keeps nothing
/// for us, so this is how the same command finds the same seat.
[[nodiscard]] std::string tokenOfPublicKey(const Session& session, const Room& room);

/// Knows who is where. It moves sessions between the lobby, rooms and replays, and passes a room's events
/// on to the recorder and to the people in it. What cannot be done throws `Refusal`.
class Directory {
public:
    Directory(players::Players& players, OpenRooms& rooms, Recorder& recorder, ProgressBook& progress,
              Budgets& budgets, Alarms& alarms, ActivityLog log)
        : players_{&players},
          rooms_{&rooms},
          recorder_{&recorder},
          progress_{&progress},
          budgets_{&budgets},
          alarms_{&alarms},
          log_{std::move(log)} {}

    /// Makes the visitor a guest, in the lobby.
    void add(Session& session);
    /// Their connection has ended.
    void remove(Session& session);
    /// In the order they came.
    [[nodiscard]] const std::map<PlayerId, Session*>& sessions() const { return sessions_; }
    /// Null for someone who is not connected.
    [[nodiscard]] Session* sessionOf(PlayerId player) const;

    /// Opens a room, takes its first seat, and goes on with the command. An unlisted game's room is private.
    void host(Session& session, match::Setup setup, const Next<Room*>& next);
    /// Opens a room that goes on from a run with these events, and takes the host's seat, which the record
    /// leaves free.
    void takeOver(Session& session, rooms::RestoredRoom restored, std::vector<match::Event> events);
    // Whoever calls these has asked the room's door, or has a token.
    /// An account has one seat in a room. If it has that already, it moves to this connection.
    void join(Session& session, Room& room);
    /// Under a new token, unless one is given.
    void watch(Session& session, Room& room, Token token = {});
    void resume(Session& session, Room& room, Seat seat, Token token);
    /// Null if no watcher who is connected has it.
    [[nodiscard]] Session* watcherWith(const std::string& token) const;
    /// The run must be sound. The seat of a solo game that is over is kept, to come back to.
    void watchReplay(Session& session, ReplayedRun what, match::RunRecord run);
    void edit(Session& session, std::unique_ptr<Editor> editor);
    /// As `leave`, but a replay over a solo game leads back to that, and a game that went on from a review
    /// leads back there.
    void goBack(Session& session);
    /// Gives up the seat, or stops watching.
    void leave(Session& session);
    /// The same, but a seat is kept.
    void drop(Session& session);

    /// Ends the visit. A seat at a table is given up, and a solo game is kept.
    void expel(Session& session, const Refusal& why);
    /// Their name or account has changed, from what `former` has.
    void noteIdentity(Session& session, const players::Person& former);
    /// For the room's host. `person` may be seated, watching, or gone.
    void kick(const Session& host, const players::Person& person, std::optional<Seat> seat);
    /// Null while they are away.
    [[nodiscard]] Session* hostOf(const Room& room) const;

    /// Every change of a room must end here. A room that has closed is destroyed. `actor`, if known, is
    /// whose key or leaving led to the events.
    void publish(Room& room, const rooms::RoomEvents& events, Session* actor = nullptr);
    /// The same, for what time has made due.
    void advance(Room& room);
    /// Tells the speaker's room, or the lobby.
    void say(Session& speaker, Message message);
    /// Tells the session what has had to wait for it, as far as it can take that now; or, if it `insists`,
    /// all.
    void catchUp(Session& session, bool insists = false);
    /// Others may be told in a later slice, but whoever has just acted must hear the result before a prompt.
    void tellActor(Session& actor);
    [[nodiscard]] static bool hasNewsFor(const Session& session);
    /// For each who is here now: a few at once, and a crowd in slices.
    void forEachSession(const std::function<void(Session&)>& visit);

private:
    void enter(Session& session, Room& room, const rooms::RoomEvents& events, Token token);
    void setPlace(Session& session, Room* room, Token token = {});
    void evict(PlayerId player, Eviction why, const Room& room);
    static void closeEditor(Session& session);
    void stopWatching(const Session& session);
    void deliver(Room& room, const rooms::RoomEvent& event);
    void deliverStep(const Room& room, const match::Step& step, Session* actor);
    void deliverSeatChange(Room& room, const rooms::SeatChanged& change);
    void deliverEnd(Room& room);
    void deliverClosing(const Room& room, Eviction why);
    /// Charges the source, if others must read it.
    void post(const Room* room, Audience::Post post, const Session* source = nullptr);
    /// Has the members told what is new: a few at once, and a crowd in slices.
    void spread(const std::shared_ptr<Audience>& audience);
    void tellNextMembers(const std::shared_ptr<Audience>& audience);
    void tell(Session& session, bool insists);
    void visitSessions(PlayerId first, PlayerId last, const std::function<void(Session&)>& visit);
    /// Null for a room that nobody is in, or that has closed.
    [[nodiscard]] std::shared_ptr<Audience> audienceOf(const Room* room) const;
    /// The same, before something is posted. A solo player whom nobody watches is in an audience only from
    /// then until `spread`, since most players are such, and each would cost memory and time.
    [[nodiscard]] std::shared_ptr<Audience> gatherAudience(Room& room);
    void setAudience(Session& session, Room* room);

    players::Players* players_;
    OpenRooms* rooms_;
    Recorder* recorder_;
    ProgressBook* progress_;
    Budgets* budgets_;
    Alarms* alarms_;
    ActivityLog log_;
    std::map<PlayerId, Session*> sessions_;
    /// By token.
    std::unordered_map<std::string, Session*> watchers_;
    /// The lobby's is under null.
    std::unordered_map<const Room*, std::shared_ptr<Audience>> audiences_;
    SlicedQueue telling_{*alarms_};
};

}  // namespace warren::app
