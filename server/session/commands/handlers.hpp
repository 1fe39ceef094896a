#pragma once

#include <string>
#include <string_view>

#include "server/session/session.hpp"

// One function a command. The table in commands.cpp says where each may be used.

namespace warren::session::handlers {

using Handler = std::string(Session& session, std::string_view arguments);

// entering.cpp
Handler games, rooms, play, host, join, watch, resume;
// in_room.cpp
Handler start, bot, kick, follow, hint, undo, retry, restart, leave, quit;
// looking_back.cpp
Handler top, runs, daily, ghost, replay, exportRun, pause, go, next, back, speed, takeover, carryOn;
// company.cpp
Handler name, who, say, mute, unmute;

}  // namespace warren::session::handlers
