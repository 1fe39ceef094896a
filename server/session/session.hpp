#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/address.hpp"
#include "server/session/hub.hpp"
#include "server/session/observer.hpp"
#include "server/session/replay/replay.hpp"
#include "server/session/room.hpp"

namespace warren::session {

struct Origin {
    /// What limits are counted against.
    std::string address;
    /// Where this visitor's friends would connect.
    Address server;
};

/// One visitor: who they are and where they are. It stays the same when they change dialect. If it ends
/// while seated, the seat is kept for them.
class Session {
public:
    Session(Hub& hub, Origin origin);
    Session(const Session&) = delete;
    Session(Session&&) = delete;
    Session& operator=(const Session&) = delete;
    Session& operator=(Session&&) = delete;
    ~Session();

    /// Until they have given the password, if there is one, a visitor has no name and hears nobody.
    [[nodiscard]] bool isAdmitted() const { return id_ != 0; }
    /// Throws `Refusal`.
    void offerPassword(std::string_view password);

    void noteActivity() { lastActive_ = hub_->now(); }
    /// When they will have done nothing for too long; nothing while that cannot happen.
    [[nodiscard]] std::optional<Time> idleDeadline() const;

    [[nodiscard]] Hub& hub() const { return *hub_; }
    [[nodiscard]] SessionId id() const { return id_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Throws `Refusal`.
    void rename(std::string_view name);

    /// Takes a name from a visitor who was only given it, and is in the lobby. False if it stays taken.
    bool reclaimName(const std::string& name);

    [[nodiscard]] Observer& observer() const;
    void attach(Observer& observer) { observer_ = &observer; }
    /// Does nothing if another has been attached since.
    void detach(const Observer& observer);

    /// Null in the lobby.
    [[nodiscard]] Room* room() const { return room_.get(); }
    /// Nothing for a watcher.
    [[nodiscard]] std::optional<Seat> seat() const { return seat_; }
    /// Seated in a game that is under way.
    [[nodiscard]] bool isPlaying() const { return seat_ && room_->isUnderWay(); }
    /// Null unless seated in a solo game, over or not.
    [[nodiscard]] SoloMatch* solo() const { return seat_ ? room_->solo() : nullptr; }

    /// Null unless watching one, which is done from no room.
    [[nodiscard]] Replay* replay() const { return replay_.get(); }
    /// Throws `Refusal`.
    void watch(RunRecord run);
    [[nodiscard]] bool isInLobby() const { return !room_ && !replay_; }

    /// Whose view is shown. Only in a room that has had a game.
    [[nodiscard]] Seat viewpoint() const { return viewpointIn(room_->run().match(), followed_); }
    void follow(Seat seat) { followed_ = seat; }

    void act(game::Action action, Keyboard keyboard);
    /// With many players, most of a key's cost is waiting for memory. This starts loading at once all that
    /// the last key went through, which would otherwise be found one pointer after another.
    void prefetch() const;
    /// Has a key waiting for its turn, or an answer on its way from the worker.
    [[nodiscard]] bool isWaiting() const;
    [[nodiscard]] Task& task() { return task_; }

    /// Before anything that others will be told of. Throws `Refusal` if that happens too often.
    void takeTurnToSpeak();
    /// Each with the name they had, so that neither a new name nor a new connection gets round it.
    [[nodiscard]] std::map<SessionId, std::string>& muted() { return muted_; }

    /// Gives up the seat, or stops watching.
    void leave();
    void quit();
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }

    /// For `Room` alone, which keeps both sides in step.
    void setPlace(std::shared_ptr<Room> room, std::optional<Seat> seat);

private:
    void admit();

    Hub* hub_;
    SessionId id_ = 0;
    Time lastActive_;
    Origin origin_;
    std::string name_;
    Observer* observer_ = nullptr;
    std::shared_ptr<Room> room_;
    std::optional<Seat> seat_;
    Seat followed_ = 0;
    std::map<SessionId, std::string> muted_;
    std::unique_ptr<Replay> replay_;
    Task task_;
    /// For `prefetch` alone: these may be out of date.
    const void* lastRun_ = nullptr;
    const void* lastMatch_ = nullptr;
    const void* lastWorld_ = nullptr;
    bool choseName_ = false;
    bool hasQuit_ = false;
};

}  // namespace warren::session
