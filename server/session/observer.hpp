#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/interface.hpp"
#include "server/game/game.hpp"

namespace warren::session {

constexpr std::string_view kReplacedNotice = "Your seat has been resumed from another connection.";

struct Remark {
    enum class Kind : std::uint8_t { Chat, News, Advice };

    Kind kind = Kind::News;
    /// Printable, with no line end after it.
    std::string text;
};

/// What happens to a session. These are called from deep inside rooms, so they may look at the session and
/// its room, but must change neither. Each does nothing unless overridden.
class Observer : public Interface {
public:
    /// Took a seat, or began to watch.
    virtual void entered() {}
    virtual void gameStarted() {}
    /// This visitor's own action has been applied.
    virtual void answered(const game::Response& /*response*/) {}
    /// Someone else's has.
    virtual void worldChanged() {}
    /// Not for a solo player, whose last answer says so.
    virtual void gameEnded() {}
    /// The replay that this visitor is watching has begun, or is at another point.
    virtual void replayMoved(const game::Response& /*response*/) {}
    /// Something that only a full screen shows, such as par or who is seated.
    virtual void detailsChanged() {}
    virtual void told(const Remark& /*remark*/) {}
    /// Is back in the lobby without having asked.
    virtual void ousted(std::string_view /*reason*/) {}
    /// Another connection has resumed this one's seat.
    virtual void replaced() {}
};

}  // namespace warren::session
