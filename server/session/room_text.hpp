#pragma once

#include <string>
#include <vector>

#include "common/frame.hpp"
#include "server/session/session.hpp"

// What both interfaces say about a room.

namespace warren::session {

/// Lines are wrapped for a terminal of this width.
constexpr int kUsualWidth = 80;

/// The game as that seat sees it. With several players, a status line lists them, wrapped at `width`.
void drawRoom(Frame& frame, const Room& room, Seat viewpoint, int width);

/// How the last game ended, in a sentence.
[[nodiscard]] std::string headlineOf(const Room& room);
/// That, and the standings.
[[nodiscard]] std::vector<Line> resultsOf(const Room& room);
[[nodiscard]] std::string describe(const News& news, const Room& room);

/// The room's code, mode and game.
[[nodiscard]] std::string headingOf(const Room& room);
/// What a friend types to join.
[[nodiscard]] std::vector<Line> invitationTo(const Room& room, const Origin& origin);
/// Who is in it, with as many seats on a line as fit in `width`.
[[nodiscard]] std::vector<Line> rosterOf(const Room& room, int width = 0);
/// Its line in the list of rooms.
[[nodiscard]] std::string listingOf(const Room& room);
/// For a seated session.
[[nodiscard]] std::string wayBackOf(const Session& session);

}  // namespace warren::session
