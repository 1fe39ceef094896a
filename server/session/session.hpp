#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/address.hpp"
#include "server/session/hub.hpp"
#include "server/session/observer.hpp"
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

    [[nodiscard]] Hub& hub() const { return *hub_; }
    [[nodiscard]] SessionId id() const { return id_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Throws `Refusal`.
    void rename(std::string_view name);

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

    /// Whose view is shown. Only in a room that has had a game.
    [[nodiscard]] Seat viewpoint() const { return room_->viewpointFor(followed_); }
    void follow(Seat seat) { followed_ = seat; }

    void act(game::Action action, Keyboard keyboard);
    /// Has a key waiting for its turn, or a hint on its way.
    [[nodiscard]] bool isWaiting() const;
    [[nodiscard]] Task& hintTask() { return hintTask_; }

    /// Before anything that others will be told of. Throws `Refusal` if that happens too often.
    void takeTurnToSpeak();
    [[nodiscard]] std::set<SessionId>& muted() { return muted_; }

    /// Gives up the seat, or stops watching.
    void leave();
    void quit();
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }

    /// For `Room` alone, which keeps both sides in step.
    void setPlace(std::shared_ptr<Room> room, std::optional<Seat> seat);

private:
    Hub* hub_;
    SessionId id_;
    Origin origin_;
    std::string name_;
    Observer* observer_ = nullptr;
    std::shared_ptr<Room> room_;
    std::optional<Seat> seat_;
    Seat followed_ = 0;
    std::set<SessionId> muted_;
    Task hintTask_;
    bool hasQuit_ = false;
};

}  // namespace warren::session
