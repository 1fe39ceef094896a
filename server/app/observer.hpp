#pragma once

#include "common/interface.hpp"
#include "server/app/replies.hpp"
#include "server/runtime/callback.hpp"

namespace warren::app {

struct Message {
    std::string speaker;
    /// Printable.
    std::string text;
};

/// Something that others have said or done.
using Notice = std::variant<Message, rooms::SeatChanged, match::News>;

enum class Eviction : std::uint8_t { Kicked, RoomClosed, RoomPutAside };

/// What happens to a session. An observer may look at the session and its room, but must run no command
/// until the call has returned. Each function does nothing unless overridden.
class Observer : public Interface {
public:
    /// The answer to a command, at once or later, and after the events that the command led to.
    virtual void replied(Result<Reply> /*reply*/) {}
    /// That answer waits for the solver. A move, or leaving, cancels it.
    virtual void thinking() {}

    /// Took a seat, or began to watch a room or a replay.
    virtual void entered() {}
    /// Is back in the lobby, by their own wish.
    virtual void left() {}
    /// Is back in the lobby, without having asked.
    virtual void evicted(Eviction /*why*/, const rooms::Room& /*room*/) {}
    /// Another connection has resumed this one's seat.
    virtual void replaced() {}

    virtual void gameStarted() {}
    /// This visitor's own key has been applied.
    virtual void answered(const match::Effect& /*effect*/) {}
    /// Someone else's has.
    virtual void worldChanged() {}
    virtual void gameEnded() {}
    /// The replay that this visitor watches is at another point.
    virtual void replayMoved(const match::Effect& /*effect*/) {}
    /// Something that only a full screen shows, such as par or who is away.
    virtual void detailsChanged() {}
    virtual void told(const Notice& /*notice*/) {}
};

}  // namespace warren::app
