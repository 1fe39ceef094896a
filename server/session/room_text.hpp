#pragma once

#include <string>
#include <vector>

#include "common/layout.hpp"
#include "server/session/session.hpp"

// What both interfaces say about a room.

namespace warren::session {

constexpr int kUnlimitedWidth = 1'000'000;

/// A game with its players' names, live or replayed.
struct Cast {
    const Match* match = nullptr;
    Mode mode = Mode::Solo;
    const std::vector<std::string>* names = nullptr;
    /// Null for a replay.
    const Room* room = nullptr;
};

[[nodiscard]] Cast castOf(const Room& room);

/// The game as that seat sees it. With several players, a status line lists them, wrapped at `width`.
void drawMatch(Frame& frame, const Cast& cast, Seat viewpoint, int width);

/// How the game ended, in a sentence.
[[nodiscard]] std::string headlineOf(const Cast& cast);
/// That, and the standings.
[[nodiscard]] std::vector<Line> resultsOf(const Cast& cast);
[[nodiscard]] std::string describe(const News& news, const std::vector<std::string>& names);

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
