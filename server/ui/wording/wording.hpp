// The sentences that more than one interface shows.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/frame.hpp"
#include "common/messages.hpp"
#include "common/unicode.hpp"
#include "server/app/app.hpp"

namespace warren::ui {

/// A text that may be long. Each call gives its next lines; none at its end.
using Parts = std::function<std::string()>;

// games.cpp: what is said about games, before anyone plays them.

enum class Naming : std::uint8_t { Whole, LastPart };

/// One game's row, in columns that fit the whole catalogue.
[[nodiscard]] std::string rowOf(const game::Catalogue& games, std::size_t index,
                                Naming naming = Naming::Whole);
/// All the rows.
[[nodiscard]] std::vector<std::string> tableOf(const game::Catalogue& games);
constexpr std::string_view kNoGames = "This server has no games.";

[[nodiscard]] std::string_view purposeOf(match::Mode mode);

/// How many columns a list needs for the names of these. Wide characters can take it over a name's length.
[[nodiscard]] int nameColumnFor(const auto& rows, auto nameOf) {
    int width = players::kLongestName;
    for (const auto& row : rows) {
        width = std::max(width, displayWidth(std::invoke(nameOf, row)));
    }
    return width;
}

/// A key and what it does, as part of a line of them. A colour marks the main choice.
void addKeyHint(Line& line, std::string key, std::string_view label, Style colour = Style::Plain);
/// "w forward  a turn left ...".
[[nodiscard]] Line keyLine(const game::Controls& controls);
/// A game's rules, symbols and keys.
[[nodiscard]] std::vector<Line> helpFor(const game::Game& game);

// matches.cpp: what is shown and said about a game being played, live or replayed.

using match::Seat;

constexpr int kUnlimitedWidth = 1'000'000;
constexpr std::string_view kKeyPrompt = "Enter input: ";

/// A match with its players' names.
struct MatchView {
    const match::Match* match = nullptr;
    const match::RunRecord* record = nullptr;
    /// For who is away. Null where that does not matter.
    const rooms::Seating* seating = nullptr;
    bool isInLeadIn = false;

    [[nodiscard]] bool isWaitingToStart(Seat seat) const {
        return isInLeadIn && match->standing(seat).state != match::State::Left;
    }
};

/// Takes a `Run` or a `Replay`.
[[nodiscard]] MatchView viewOf(const auto& run, const rooms::Seating* seating = nullptr) {
    return {&run.match(), &run.record(), seating};
}

/// The game as that seat sees it. With several players, a status line lists them, wrapped at `width`.
void drawMatch(Frame& frame, const MatchView& view, Seat viewpoint, int width,
               game::Camera camera = game::Camera::Exact);
/// Puts as many seats on a line as fit in `width`.
void addSeats(std::vector<Line>& lines, const std::vector<std::pair<Seat, std::string>>& seats, int width);

/// What a transcript shows for an event.
struct Response {
    bool showsFrame = true;
    /// Whole lines, after the frame.
    std::string text{};  // NOLINT(readability-redundant-member-init): may be left out.
};

[[nodiscard]] Response responseTo(const match::Effect& effect, const game::Game& game);
[[nodiscard]] std::string describe(const match::News& news, const std::vector<std::string>& names);

/// How the game ended, in a sentence.
[[nodiscard]] std::string headlineOf(const MatchView& view);
/// That, and the standings.
[[nodiscard]] std::vector<Line> resultsOf(const MatchView& view);
/// A finished run's line in lists.
[[nodiscard]] std::string summaryOf(const match::Run& run);

[[nodiscard]] std::string captionOf(const match::Replay& replay);
/// The whole run, as print mode would have shown it.
void writeTranscript(const match::RunRecord& record, const game::TextWriter& write);

// rooms.cpp: what both interfaces say about a room.

using rooms::Room;

/// After the name of whoever speaks JSON.
constexpr const char* kMarkOfScript = " (bot)";

/// For a room that has had a game.
[[nodiscard]] inline MatchView viewOf(const Room& room) {
    MatchView view = viewOf(*room.run(), &room.seating());
    view.isInLeadIn = room.run()->isInLeadIn();
    return view;
}

/// The room's code, and what it plays next.
[[nodiscard]] std::string headingOf(const Room& room);
/// Who is in it, with as many seats on a line as fit in `width`.
[[nodiscard]] std::vector<Line> rosterOf(const Room& room, const app::Visitor& viewer, int width = 0);
/// A line for each.
[[nodiscard]] std::vector<std::string> listingsOf(const app::RoomList& rooms);
/// For a session that is in a room.
[[nodiscard]] std::string wayBackOf(const app::Session& session);
/// "Waiting for ann to start the game."
[[nodiscard]] std::string waitingForHost(const Room& room);

/// "a rematch", to follow "start".
[[nodiscard]] std::string_view nextRoundOf(const Room& room);
/// Whether the game in the visitor's room is over, and worth watching again.
[[nodiscard]] bool hasRecap(const app::Visitor& visitor);
/// Whether others can watch it now, too.
[[nodiscard]] bool hasReplay(const app::Visitor& visitor);
/// Its place in the scores, or why it has none. May be empty.
[[nodiscard]] std::string standingOf(const app::Visitor& visitor);
/// That, and how to watch it. Empty unless it has a recap.
[[nodiscard]] std::string recapOf(const app::Visitor& visitor);
enum class TallyAs : std::uint8_t { Sentence, Column };
/// That game's headline, standings and recap, and the room's tally.
[[nodiscard]] std::vector<Line> resultsOf(const app::Visitor& visitor, TallyAs form = TallyAs::Sentence);

// progress.cpp: how far someone has come.

/// Only a proven figure is called par.
[[nodiscard]] inline std::string_view nameOfTarget(const game::Solution& solution) {
    return solution.verdict == game::Verdict::Optimal ? "par" : "best known";
}
/// The best win of the whole game in the visitor's room. It is no win until the solver has answered.
[[nodiscard]] game::Solution bestWinFor(const app::Visitor& visitor);
/// "34 keys, 10 over par (24)".
[[nodiscard]] std::string comparedWithPar(long long moves, const game::Solution& best, std::string_view unit);
/// "3 of 18 games won, 2 at par".
[[nodiscard]] std::string describeTotal(std::size_t won, std::size_t atPar, const game::Catalogue& games);
/// "won, best 34 keys, par 24". It is null for a game that has not been tried.
[[nodiscard]] std::string describe(const players::GameProgress* progress, const game::Game& game);
/// The same in a dozen columns, for a menu's row.
[[nodiscard]] Span markOf(const players::GameProgress& progress);
[[nodiscard]] Parts partsOf(const app::ProgressList& list, const app::Visitor& asker);
/// Once a daily or a ladder puzzle is over: the streak or the rung, and what to send to friends. Otherwise
/// none. A link is left out of the daily's line unless that fits in `width`.
[[nodiscard]] std::vector<Line> afterwordOf(app::Visitor& visitor, int width);

/// What to play after the solo game that has just ended, if anything.
[[nodiscard]] std::optional<app::Command> nextGameFor(app::Visitor& visitor);
/// The commands that go on from a win, for someone who types them.
[[nodiscard]] std::string nextStepsOf(app::Visitor& visitor);

// reviews.cpp: what a review has found.

/// "Won in 34 keys, 10 over par (24)."
[[nodiscard]] std::string resultOf(const game::Review& review, const game::Game& game);
/// "move 14 cost 4".
[[nodiscard]] std::string lossOf(const game::Finding& finding);
/// "move 14 cost 4; right was best".
[[nodiscard]] std::string describe(const game::Finding& finding, const game::Review& review);
[[nodiscard]] Parts partsOf(const app::RunReview& reply);
[[nodiscard]] std::string reviewingAt(int percent);
constexpr std::string_view kNoFindings = "No move lost ground.";

// invitations.cpp: how friends get in.
/// For someone whose SSH visit has ended, and who is back at a shell: what to type there. May be empty.
[[nodiscard]] std::string sshAdviceAfter(const app::Visitor& visitor, CloseReason reason);

/// The page's address, ending in a slash. Empty if the server has no page.
[[nodiscard]] std::string pageUrlOf(const app::Origin& origin);
/// Empty in the same case.
[[nodiscard]] std::string linkTo(const Room& room, const app::Origin& origin);
/// A line for each way to join, the easiest first.
[[nodiscard]] std::vector<Line> invitationTo(const Room& room, const app::Origin& origin);

// notices.cpp: what a visitor is told without having asked.

[[nodiscard]] std::string describe(const app::Notice& notice, const app::Session& listener);
[[nodiscard]] std::string describe(app::Eviction why, const Room& room);

// replies.cpp: what commands answer.

/// Whole lines; empty where there is nothing to say.
[[nodiscard]] std::string describe(const app::Reply& reply, const app::Visitor& asker);
/// The same text, for a reply that may be too long to word in one go. Null for any other.
[[nodiscard]] Parts partsOfLongReply(const app::Reply& reply, const app::Visitor& asker);
[[nodiscard]] std::string wholeOf(const Parts& next);

[[nodiscard]] std::vector<Line> linesOf(const app::People& people, const app::Visitor& asker);
/// "Scores for moat: par 42 keys", with as much as is known yet.
[[nodiscard]] std::string headingOf(const app::ScoreTable& table, const app::Visitor& asker);
[[nodiscard]] std::string rowOf(const app::ScoreTable& table, std::size_t index);
/// Empty unless that row is the first of the scripts.
[[nodiscard]] std::string_view headingBefore(const app::ScoreTable& table, std::size_t index);

constexpr std::string_view kNoScores = "Nobody has won it yet.";
constexpr std::string_view kNoRuns = "No run has been finished yet.";

// logins.cpp: what is said about claimed names. Each is whole lines.

[[nodiscard]] std::string describe(const app::LoggedIn& reply);
[[nodiscard]] std::string describe(const app::LinkCode& reply);
[[nodiscard]] std::string describe(const app::KeyList& reply);
[[nodiscard]] std::string describe(const app::KeyRevoked& reply, const players::Player& asker);
/// Not a whole line.
[[nodiscard]] std::string rowOf(const players::LoginKey& key, const app::KeyList& list);

// refusals.cpp: why something cannot be done.

/// What is wrong, in a sentence or two.
[[nodiscard]] std::string problemOf(const Refusal& refusal);
/// The code of a room that can still be watched after that; otherwise empty.
[[nodiscard]] std::string roomToWatchAfter(const Refusal& refusal);
/// The problem, and then any lobby command that would help.
[[nodiscard]] std::string describe(const Refusal& refusal);
/// How a visit ends if its opening command is refused. A client tries again if it was the store's fault.
[[nodiscard]] CloseReason closeReasonOf(const Refusal& refusal);

/// "a solo game", to follow "works only in".
[[nodiscard]] std::string_view nameOf(app::Scope scope);

// What a client is told about its connection.

constexpr std::string_view kGoodbye = "Goodbye.";
constexpr std::string_view kReplaced = "Your seat has been resumed from another connection.";
constexpr std::string_view kIdleTooLong = "You were idle in the lobby for too long. Come back any time.";
constexpr std::string_view kNoPasswordInTime = "No password came in time.";
constexpr std::string_view kShuttingDown = "The server is shutting down.";
constexpr std::string_view kNoCompression = "This server does not take compressed input.";
constexpr std::string_view kStillHere = "[Warren is here]";
constexpr std::string_view kCutShort =
    "The client broke the protocol: it stopped in the middle of a message.";
constexpr std::string_view kLineModeAdvice =
    "Do keys work only after Enter? Type  text  and Enter to go back, or reconnect:";

// These are formats.
constexpr std::string_view kTurnedAway = "{} cannot take you.\r\n{}\r\n";
constexpr std::string_view kSavingDelayed = "{} Play goes on as soon as it can.";
constexpr std::string_view kBrokeProtocol = "The client broke the protocol: it sent {}.";
constexpr std::string_view kUnknownProtocol = "Unknown protocol version {}: this server speaks protocol {}.";

}  // namespace warren::ui
