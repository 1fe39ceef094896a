// What both interfaces say about a room.

#pragma once

#include "server/app/app.hpp"
#include "server/ui/wording/matches.hpp"

namespace warren::ui {

/// For a room that has had a game.
[[nodiscard]] inline MatchView viewOf(const rooms::Room& room) {
    return viewOf(*room.run(), &room.seating());
}

/// The room's code, mode and game.
[[nodiscard]] std::string headingOf(const rooms::Room& room);
/// What a friend types to join.
[[nodiscard]] std::vector<Line> invitationTo(const rooms::Room& room, const app::Origin& origin);
/// Who is in it, with as many seats on a line as fit in `width`.
[[nodiscard]] std::vector<Line> rosterOf(const rooms::Room& room, const players::Players& players,
                                         int width = 0);
/// Its line in the list of rooms.
[[nodiscard]] std::string listingOf(const rooms::Room& room);
/// For a seated session.
[[nodiscard]] std::string wayBackOf(const app::Session& session);
/// "Waiting for ann to start the game."
[[nodiscard]] std::string waitingForHost(const rooms::Room& room);

/// Once the game in the visitor's room is over: its place in the scores, and how to watch it. May be empty.
[[nodiscard]] std::string recapOf(const app::Visitor& visitor);
/// That game's headline, standings and recap.
[[nodiscard]] std::vector<Line> resultsOf(const app::Visitor& visitor);

[[nodiscard]] std::string describe(const app::Notice& notice, const app::Session& listener);
[[nodiscard]] std::string describe(app::Eviction why, const rooms::Room& room);

}  // namespace warren::ui
